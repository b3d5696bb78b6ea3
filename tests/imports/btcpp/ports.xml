<root BTCPP_format="4" main_tree_to_execute="Ports">
  <include path="parts/arm.xml"/>
  <BehaviorTree ID="Ports" _description="Each way to fill a port">
    <Sequence name="errands">
      <Drive speed="{speed}" goal="dock"/>
      <Drive goal="{=}" gear="2" speed=""/>
      <Beep pitch="440" loud="true"/>
      <Beep pitch="0.1234567890123"/>
      <Report value="{speed}"/>
      <Measure/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Remaps">
    <Sequence>
      <SubTree ID="Reach" target="{cup}" force="{grip}"/>
      <SubTree ID="Reach" target="table"/>
      <SubTree ID="Reach" _autoremap="true"/>
      <Twice/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Drive">
      <input_port name="goal" type="std::string">Where to</input_port>
      <input_port name="speed" type="double" default="1.5"/>
      <input_port name="gear" type="unsigned int"/>
    </Action>
    <Condition ID="Measure"><output_port name="result" type="float"/></Condition>
  </TreeNodesModel>
</root>
