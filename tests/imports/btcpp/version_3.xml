<root main_tree_to_execute="Star">
  <BehaviorTree ID="Star">
    <SequenceStar><A/><B/><C/></SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="Threshold">
    <Parallel success_threshold="1" failure_threshold="2"><A/><B/></Parallel>
  </BehaviorTree>
  <BehaviorTree ID="Hurried">
    <ReactiveFallback>
      <RetryUntilSuccesful num_attempts="2"><SubTree ID="Steps"/></RetryUntilSuccesful>
      <C/>
    </ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="Steps">
    <SequenceStar><A/><B/></SequenceStar>
  </BehaviorTree>
  <BehaviorTree ID="Calls">
    <Sequence>
      <SetBlackboard output_key="greeting" value="hello"/>
      <SubTree ID="Speak" words="greeting"/>
      <SubTree ID="Speak" __shared_blackboard="true"/>
      <SubTreePlus ID="Speak" words="greeting"/>
      <SubTreePlus ID="Speak" words="{greeting}"/>
      <SubTreePlus ID="Speak" __autoremap="1"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Speak">
    <Action ID="Say" text="${words}"/>
  </BehaviorTree>
</root>
