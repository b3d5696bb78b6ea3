<root><BehaviorTree ID="Main"><Jump/></BehaviorTree></root>
