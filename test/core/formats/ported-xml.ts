/** A tree whose nodes give their ports in any order, leave some out, and spell numbers as C++ does. */
export const PORTED_XML = `<root BTCPP_format="4" main_tree_to_execute="Cook">
  <BehaviorTree ID="Cook">
    <Sequence>
      <Near least="2.0" pan="42"/>
      <Near pan="lid"/>
      <Near/>
      <Heat degrees="180.0" heat="{heat}"/>
      <Heat heat="nowhere"/>
      <SubTree ID="Warm" level="{heat}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Warm"><Sequence><Heat heat="{level}"/><Heat degrees="{level}"/></Sequence></BehaviorTree>
  <TreeNodesModel>
    <Condition ID="Near">
      <input_port name="pan" type="std::string"/>
      <input_port name="least" type="double" default="0.50"/>
      <output_port name="gap" type="double"/>
    </Condition>
    <Action ID="Heat">
      <input_port name="degrees" type="double"/>
      <input_port name="fan" type="bool" default="false"/>
      <output_port name="heat" type="double"/>
    </Action>
  </TreeNodesModel>
</root>`;
