import type { Builtin } from '../../language/vocabulary/builtins';

type LeftToTheGame = 'Wait' | 'Chance' | 'Turn';
type Refused = 'Known' | 'Forget';

/** Parts of the exported module that mean the same in every world. Only those that it calls go in. */
export const RUNTIME = {
  IfElse: `const IfElse = (test: boolean | undefined, then: Branch, otherwise: Branch): boolean =>
  test !== undefined && (test ? then() : otherwise());`,
  Select: `const Select = (...branches: Branch[]): boolean => branches.some((branch) => branch());`,
  When: `const When = (test: boolean | undefined, then: Branch): boolean => test === true && then();`,
  Do: `const Do = (...branches: Branch[]): boolean => {
  for (const branch of branches) if (!branch()) plan.push({ action: "Wait" });
  return true;
};`,
  Set: `const Set = (name: keyof Memory, to: number | undefined): boolean => {
  if (to !== undefined) next[name] = to;
  return to !== undefined;
};`,
  Not: `const Not = (test: boolean | undefined) => (test === undefined ? undefined : !test);`,
  And: junction('And', false),
  Or: junction('Or', true),
  Greater: ofTwoNumbers('Greater', 'a > b'),
  Equal: ofTwoNumbers('Equal', 'a === b'),
  Add: ofTwoNumbers('Add', 'a + b', ' || Number.isNaN(a + b)'),
  Subtract: ofTwoNumbers('Subtract', 'a - b', ' || Number.isNaN(a - b)'),
  Off: `const Off = (_switchedOff: Branch): boolean => false;`,
  Hole: `const Hole = (): never => {
  throw new Error("A hole is in a branch that never runs.");
};`,
} satisfies Record<Exclude<Builtin, LeftToTheGame | Refused> | 'Off' | 'Hole', string>;

export type RuntimeName = keyof typeof RUNTIME;

export function isRuntimeName(name: string): name is RuntimeName {
  return Object.hasOwn(RUNTIME, name);
}

function junction(name: string, decisive: boolean): string {
  return `const ${name} = (...tests: (() => boolean | undefined)[]): boolean | undefined => {
  let result: boolean | undefined = ${!decisive};
  for (const test of tests) {
    const value = test();
    if (value === ${decisive}) return ${decisive};
    if (value === undefined) result = undefined;
  }
  return result;
};`;
}

function ofTwoNumbers(name: string, result: string, orElseMissing = ''): string {
  return `const ${name} = (a: number | undefined, b: number | undefined) =>
  a === undefined || b === undefined${orElseMissing} ? undefined : ${result};`;
}

/** What no name from a tree or a vocabulary may become: the language's words, then the module's own. */
export const RESERVED: readonly string[] = `arguments await break case catch class const constructor
  continue debugger default delete do else enum eval export extends false finally for function if
  implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield __proto__
  Branch Error Memory Number Object Params Perceptions Step decide newMemory next plan world`.split(
  /\s+/,
);

/** JavaScript also ends a line at these two. */
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;

/** The compiler takes a comment that starts with `@` as an order. */
function linesOf(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .map((line) => line.replace(/^([\s\u0085\u200B]*)@/, '$1\\@').trimEnd());
}

export function lineComments(text: string | undefined): string[] {
  return text ? linesOf(text).map((line) => `// ${line}`.trimEnd()) : [];
}

export function docComment(text: string | undefined): string[] {
  if (!text) return [];
  return [`/** ${linesOf(text).join(' ').replaceAll('*/', '*\\/').replace(/^[/*]/, '\\$&')} */`];
}
