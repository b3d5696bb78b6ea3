<root>
  <BehaviorTree ID="Reach">
    <Sequence>
      <SetBlackboard output_key="@reaches" value="{force}"/>
      <Grasp target="{target}" force="{force}" plan="{_plan}" map="{@map}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Twice">
    <Sequence>
      <SubTree ID="Reach" target="left" force="1"/>
      <SubTree ID="Reach" target="right"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Grasp">
      <input_port name="target"/>
      <input_port name="force" type="int"/>
      <inout_port name="plan"/>
      <input_port name="map"/>
    </Action>
    <SubTree ID="Reach"><input_port name="force" default="5"/></SubTree>
  </TreeNodesModel>
</root>
