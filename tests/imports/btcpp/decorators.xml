<root BTCPP_format="4" main_tree_to_execute="Results">
  <BehaviorTree ID="Results">
    <Sequence>
      <Inverter><ForceFailure><A/></ForceFailure></Inverter>
      <ForceSuccess><AlwaysFailure/></ForceSuccess>
      <AlwaysSuccess/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Twice">
    <Repeat num_cycles="2"><A/></Repeat>
  </BehaviorTree>
  <BehaviorTree ID="Stubborn">
    <RetryUntilSuccessful num_attempts="{tries}"><A/></RetryUntilSuccessful>
  </BehaviorTree>
  <BehaviorTree ID="Endless">
    <Repeat num_cycles="-1"><A/></Repeat>
  </BehaviorTree>
  <BehaviorTree ID="Keep">
    <KeepRunningUntilFailure><A/></KeepRunningUntilFailure>
  </BehaviorTree>
  <BehaviorTree ID="Limited">
    <Timeout msec="0"><Timeout msec="100"><A/></Timeout></Timeout>
  </BehaviorTree>
  <BehaviorTree ID="LimitedByKey">
    <Timeout msec="{limit}"><A/></Timeout>
  </BehaviorTree>
  <BehaviorTree ID="Late">
    <Sequence>
      <SetBlackboard output_key="pause" value="30"/>
      <Delay delay_msec="100"><A/></Delay>
      <Sleep msec="{pause}"/>
    </Sequence>
  </BehaviorTree>
</root>
