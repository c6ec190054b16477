import { runnable } from '../../language/checking/document';
import { LIMITS } from '../../limits';
import { baseName } from '../../wording';
import { everySite } from '../../language/edits/borrowed';
import type { ExportedTree } from '../exported-tree';
import { joinNotes } from '../imported-tree';
import { Calls, type Maker } from './calls';
import { Game } from './game';
import { Names } from './names';
import { PARTS, partsNeededBy } from './runtime/parts';
import { block, docComment, lineComments, literal, namesInCode } from './syntax';
import { TURN_FIELDS, turnMethods } from './turns';
import { GameTypes, PUBLIC_PARTS } from './types';
import { ParamFields, VarFields } from './vars';

/** One C# file that needs only the standard library, and plays each turn as our engine does. */
export function writeCSharp(tree: ExportedTree, savedAs?: string): string {
  tree.assertHasTree();
  tree.assertRunsInGame('The C# export');
  assertTimesInSeconds(tree);
  runnable(tree.document);
  const { vocabulary, trees } = tree;
  const file = baseName(tree.document.source.file);
  const names = new Names(savedAs ?? file);
  const types = new GameTypes(vocabulary, names);
  const game = new Game(vocabulary, names, types);
  const [vars, params] = [new VarFields(tree, names), new ParamFields(tree, names)];
  const calls = new Calls(tree, names, game, vars, params);
  // Methods come out last first, and the members should stand in team order.
  const roots = [...trees.entries()]
    .toReversed()
    .map(([index, site]) => calls.root(site, trees.length > 1 ? `Member${index}` : 'Root'))
    .toReversed();
  const kinds = {
    hasTask: roots.some(({ gives }) => gives === 'Node'),
    hasAction: roots.some(({ gives }) => gives === 'Act'),
  };
  const members = game.members();
  const properties = vars.properties(types);
  const [treeType, agentType] = [names.tree + types.generics, names.agent + types.generics];
  const [hasParams, hasVars] = [params.count > 0, properties.length > 0];

  const fields = [
    `private const double TurnMilliseconds = ${literal(vocabulary.turnMs)};`,
    `private const int StepsInTurn = ${vocabulary.instantPlans ? LIMITS.nodes : 1};`,
    `private readonly ${agentType} _agent;`,
    ...TURN_FIELDS,
    ...(kinds.hasTask ? ['private readonly Node _task;'] : []),
    ...(kinds.hasAction ? ['private readonly Act _action;'] : []),
    ...vars.declarations(),
    ...params.nodes(),
  ];
  const inputs = [`${agentType} agent`, 'long seed = 0', 'int member = 0'];
  if (hasParams) inputs.push(`${names.params} parameters = null`);
  const making = [
    '_agent = agent ?? throw new ArgumentNullException(nameof(agent));',
    `_turn.Key = unchecked(Fold(Fold(Mix((uint)seed), 0), (uint)member));`,
    ...(hasParams ? [`Params = parameters ?? new ${names.params}();`] : []),
    ...vars.assignments(),
    ...(hasVars ? ['Vars = new Blackboard(this);'] : []),
    choosingRoot(roots),
  ];
  const own = [
    ...calls.code,
    block([...CONSTRUCTOR_HELP, `public ${names.tree}(${inputs.join(', ')})`], [making.join('\n')]),
    ...(hasParams ? [`${PARAMS_HELP}\npublic ${names.params} Params { get; }`] : []),
    ...(hasVars ? [`${VARS_HELP}\npublic Blackboard Vars { get; }`] : []),
    ...turnMethods(kinds),
    ...(hasVars ? [blackboardClass(treeType, properties)] : []),
    fields.join('\n'),
    ...members.map(({ maker }) => maker),
  ];
  const parts = partsNeededBy(own.join('\n'), PARTS);
  const treeClass = block(
    [...docComment(`The tree of ${file}, for one agent.`), `public sealed class ${treeType}`],
    [...own, '// What follows is how the nodes above run.', ...parts],
  );
  const agentHelp = 'What the tree asks of the game, and tells it to do. Each character has one.';
  const declared = [
    block(
      [...docComment(agentHelp), `public interface ${agentType}`],
      members.flatMap(({ declarations }) => declarations),
    ),
    ...(hasParams ? [params.publicClass()] : []),
    treeClass,
  ];
  const all = [...declared, ...partsNeededBy(declared.join('\n'), PUBLIC_PARTS)];
  const heading = `Exported by Espalier from ${file}, for the world ${vocabulary.world}.`;
  return [
    ...lineComments(joinNotes(heading, tree.noteOn('file'))),
    '',
    '#nullable disable',
    '',
    block([`namespace ${names.namespace}`], [usingsFor(treeClass), ...all]),
    '',
  ].join('\n');
}

const CONSTRUCTOR_HELP = [
  '/// <summary>',
  '/// Makes a tree for one agent, with its own vars and state. Its random choices depend only on the',
  '/// seed, the turn and the member, which is its place in the team, from 0.',
  '/// </summary>',
];
const PARAMS_HELP = '/// <summary>The numbers in force. Several trees can share them.</summary>';
const VARS_HELP = "/// <summary>The agent's vars, which the game can read and write.</summary>";

/** They stand inside the namespace, where no type of the game's can hide what they bring. */
function usingsFor(code: string): string {
  const numerics = namesInCode(code).has('BigInteger') ? ['.Numerics'] : [];
  return [
    ...['', '.Collections.Generic', '.Globalization', ...numerics].map(
      (name) => `using global::System${name};`,
    ),
    'using static Status;',
  ].join('\n');
}

function choosingRoot(roots: readonly Maker[]): string {
  const statements = roots.map(({ name, gives }) =>
    gives === 'Act' ? `_action = ${name}();` : `_task = ${name}().Within(_turn);`,
  );
  if (statements.length === 1) return statements.join('');
  const refusal = `"The team has members 0 to ${roots.length - 1}."`;
  const cases = [
    ...statements.map((statement, index) => `case ${index}: ${statement} break;`),
    `default: throw new ArgumentOutOfRangeException(nameof(member), ${refusal});`,
  ];
  return block(['switch (member)'], [cases.join('\n')]);
}

function blackboardClass(treeType: string, properties: readonly string[]): string {
  const cell = properties.some((property) => property.includes('_cell'));
  return block(
    [...docComment('The vars of one agent.'), 'public sealed class Blackboard'],
    [
      `private readonly ${treeType} _tree;${cell ? '\nprivate readonly ValueCell _cell = new ValueCell();' : ''}`,
      `internal Blackboard(${treeType} tree) => _tree = tree;`,
      ...properties,
    ],
  );
}

/** A key of BehaviorTree.CPP counts milliseconds, which the C# would take for seconds. */
function assertTimesInSeconds(tree: ExportedTree): void {
  const keys = new Set(
    tree.declarations.flatMap((each) => (each.kind === 'var' && each.isKey ? each.name : [])),
  );
  for (const site of keys.size > 0 ? everySite(tree.document) : []) {
    const { node, slot } = site;
    if (
      slot.unit === 'seconds' &&
      node.kind === 'reference' &&
      keys.has(node.name.replace(/^@/, ''))
    )
      throw tree.refusal(
        site,
        `C# cannot take a time from the key ${node.name}. Import the tree, and make that a var of seconds.`,
      );
  }
}
