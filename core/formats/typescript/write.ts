import type { Site } from '../../language/edits/outline';
import { runnable } from '../../language/program/document';
import type { ExportedTree } from '../exported-tree';
import { joinNotes } from '../imported-tree';
import { Expressions } from './expressions';
import { docComment, lineComments, RUNTIME, type RuntimeName } from './runtime';

const indented = (text: string): string => text.replaceAll(/^/gm, '  ');

/** A module with no imports, whose `decide` gives the plan that our engine would make. */
export function writeTypeScript(tree: ExportedTree): string {
  tree.assertHasTree();
  runnable(tree.document);
  const expressions = new Expressions(tree);
  const { game, runtime, referred } = expressions;
  const commentsOn = (site: Site): string[] =>
    lineComments(joinNotes(site.within && tree.noteOn(site.within), tree.noteOn(site))).map(
      indented,
    );

  const defines = tree.declarations.filter(({ kind }) => kind === 'define');
  const defining = defines.flatMap(({ name }) => {
    const body = tree.bodyOf(name);
    return [
      ...commentsOn(body),
      `  const ${expressions.nameOf(name)} = () => ${expressions.of(body, 1)};`,
    ];
  });
  const isTeam = tree.trees.length > 1;
  const deciding = tree.trees.flatMap((site, index) => [
    ...commentsOn(site),
    `  ${isTeam ? `if (member === ${index}) ` : ''}${expressions.of(site, 1)};`,
  ]);
  const unused = defines.filter(({ name }) => !referred.has(name));

  const params = tree.declarations.filter((each) => each.kind === 'param');
  const vars = tree.declarations.filter((each) => each.kind === 'var');
  const sets = runtime.has('Set');
  const hasMemory = vars.length > 0 || sets;
  // A strict compiler objects to a parameter that is never read, unless its name starts with `_`.
  const spelt = (name: string, isRead: boolean): string => (isRead ? name : `_${name}`);
  const reads = (list: readonly { name: string }[]): boolean =>
    list.some(({ name }) => referred.has(name));
  const inputs = [
    `${spelt('world', game.asksAnything)}: ${game.perceptionsType}`,
    isTeam && `member: ${tree.trees.map((_, index) => index).join(' | ')}`,
    hasMemory && `${spelt('memory', sets || reads(vars))}: Memory`,
    params.length > 0 && `${spelt('params', reads(params))}: Readonly<Params> = PARAMS`,
  ].filter((input) => input !== false);
  const branches: readonly RuntimeName[] = ['IfElse', 'Select', 'When', 'Do', 'Off'];

  const sections = [
    lineComments(
      joinNotes(
        `Exported by Espalier, for the world ${tree.vocabulary.world}.`,
        tree.noteOn('file'),
      ),
    ),
    game.types(),
    params.length > 0 && [
      'export interface Params {',
      ...params
        .flatMap((each) => [
          ...docComment(joinNotes(`From ${each.least} to ${each.greatest}.`, tree.noteOn(each))),
          `${expressions.nameOf(each.name)}: number;`,
        ])
        .map(indented),
      '}',
      '',
      'export const PARAMS: Readonly<Params> = {',
      ...params.map(({ name, value }) => `  ${expressions.nameOf(name)}: ${value},`),
      '};',
    ],
    hasMemory && [
      '/** What one agent remembers between decisions. */',
      'export interface Memory {',
      ...vars
        .flatMap((each) => [
          ...docComment(tree.noteOn(each)),
          `${expressions.nameOf(each.name)}: number;`,
        ])
        .map(indented),
      '}',
      '',
      'export function newMemory(): Memory {',
      `  return { ${vars.map(({ name, initial }) => `${expressions.nameOf(name)}: ${initial}`).join(', ')} };`,
      '}',
    ],
    branches.some((name) => runtime.has(name)) && [
      '/** It adds to the plan and gives true, or adds nothing and gives false. */',
      'type Branch = () => boolean;',
    ],
    [
      `/** The plan for one decision, which has at least one step.${sets ? ' It updates `memory`.' : ''} */`,
      `export function decide${game.generics}(`,
      ...inputs.map((input) => `  ${input},`),
      `): ${game.stepType}[] {`,
      `  const plan: ${game.stepType}[] = [];`,
      ...(sets ? ['  const next = { ...memory };'] : []),
    ],
    [...[...runtime].map((name) => RUNTIME[name]), ...game.wrappers()].map(indented),
    [...defining, ...unused.map(({ name }) => `  void ${expressions.nameOf(name)};`)],
    deciding,
    [
      ...(sets ? ['  Object.assign(memory, next);'] : []),
      '  return plan.length > 0 ? plan : [{ action: "Wait" }];',
      '}',
    ],
  ];
  const written = sections.filter((lines) => lines !== false).filter(({ length }) => length > 0);
  return `${written.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
