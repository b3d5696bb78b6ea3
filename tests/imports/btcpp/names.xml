<root BTCPP_format="4" main_tree_to_execute="night watch">
  <BehaviorTree ID="night watch" _description="*/ }&#10;```&#10;panic!()&#10;```&#x202e;">
    <Sequence name="&#13;} tree Injected {">
      <Action ID="Open Door"/>
      <Action ID="open-door"/>
      <Action ID="open_door"/>
      <Action ID="start open door"/>
      <Action ID="开门"/>
      <Action ID="3D scan"/>
      <Action ID="?!"/>
      <Action ID="self"/>
      <Action ID="if"/>
      <Move type="1" self="2" Self="3" agent="4" memory="5" dt="6" abort="7" if="8"/>
      <Wait/>
      <Sleep msec="{wait}"/>
      <Sleep msec="{now}"/>
      <Sleep msec="{move}"/>
      <SetBlackboard output_key="sequence" value="{wait}"/>
      <SetBlackboard output_key="type" value="{move}"/>
      <Repeat num_cycles="0"><Action ID="repeat"/></Repeat>
      <Action ID="Say" text="&quot;); say(&quot;\&#10;&#x202e;"/>
      <SubTree ID="Option"/>
      <SubTree ID="NightWatchAgent"/>
      <SubTree ID="开门"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Option"><Action ID="Option"/></BehaviorTree>
  <BehaviorTree ID="NightWatchAgent"><Action ID="tick" dt="1"/></BehaviorTree>
  <BehaviorTree ID="NightWatchBlackboard"><AlwaysSuccess/></BehaviorTree>
  <BehaviorTree ID="Status"><AlwaysSuccess/></BehaviorTree>
  <BehaviorTree ID="开门"><AlwaysSuccess/></BehaviorTree>
  <TreeNodesModel><Action ID="开门"/></TreeNodesModel>
</root>
