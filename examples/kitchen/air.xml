<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Air">
    <Sequence>
      <SmokeSeen/>
      <Heat degrees="0"/>
      <OpenWindow/>
    </Sequence>
  </BehaviorTree>
</root>
