<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Cook">
  <include path="air.xml"/>
  <BehaviorTree ID="Cook">
    <ReactiveFallback name="safety first">
      <SubTree ID="Air"/>
      <Sequence>
        <Heat degrees="180"/>
        <!-- The soup thickens if it stands. -->
        <Timeout msec="60000">
          <Stir/>
        </Timeout>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
