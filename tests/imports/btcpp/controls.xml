<?xml version="1.0" encoding="UTF-8"?>
<!-- One tree for each control of version 4. -->
<root BTCPP_format="4" main_tree_to_execute="Plain">
  <BehaviorTree ID="Plain">
    <Fallback><Sequence><A/><Action ID="B"/></Sequence><C/></Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Reactive">
    <ReactiveFallback><Done/><ReactiveSequence><Ready/><A/></ReactiveSequence></ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="Async">
    <AsyncFallback><AsyncSequence><A/><B/></AsyncSequence><C/></AsyncFallback>
  </BehaviorTree>
  <BehaviorTree ID="Memory">
    <SequenceWithMemory><A/><B/></SequenceWithMemory>
  </BehaviorTree>
  <BehaviorTree ID="All">
    <Parallel><A/><B/></Parallel>
  </BehaviorTree>
  <BehaviorTree ID="TwoOfThree">
    <Parallel success_count="2" failure_count="-1"><A/><B/><C/></Parallel>
  </BehaviorTree>
  <BehaviorTree ID="First">
    <Parallel success_count="1" failure_count="1"><A/><B/></Parallel>
  </BehaviorTree>
  <BehaviorTree ID="Patient">
    <ParallelAll max_failures="2"><A/><B/><C/></ParallelAll>
  </BehaviorTree>
  <BehaviorTree ID="IfQuery">
    <IfThenElse><Ready/><A/></IfThenElse>
  </BehaviorTree>
  <BehaviorTree ID="IfAction">
    <IfThenElse><A/><B/><C/></IfThenElse>
  </BehaviorTree>
  <BehaviorTree ID="WhileQuery">
    <WhileDoElse><Ready/><A/><B/></WhileDoElse>
  </BehaviorTree>
  <BehaviorTree ID="WhileEffect">
    <WhileDoElse><Scan range="{range}"/><A/></WhileDoElse>
  </BehaviorTree>
  <BehaviorTree ID="SwitchField">
    <Sequence>
      <Scan range="{range}"/>
      <Switch2 variable="{range}" case_1="1" case_2="2"><A/><B/><C/></Switch2>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="SwitchText">
    <Switch3 variable="{mode}" case_1="walk" case_2="run" case_3="{other}"><A/><B/><B/><C/></Switch3>
  </BehaviorTree>
  <BehaviorTree ID="Try">
    <TryCatch><A/><B/><C/></TryCatch>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="Ready"/>
    <Condition ID="Done"/>
    <Condition ID="Scan"><output_port name="range" type="int"/></Condition>
  </TreeNodesModel>
</root>
