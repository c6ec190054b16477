import { FORM_USAGE } from '../syntax/forms';

export interface Keyword {
  readonly usage: string;
  readonly help: string;
  /** What completion writes between the brackets, with numbered tab stops. */
  readonly template: string;
}

export const FORMS = {
  define: {
    usage: FORM_USAGE.define,
    help: 'Names a subtree of any type, for use anywhere in the file. It can take arguments, as in (define (Visit (post position)) …).',
    template: 'define ${1:name} ${2:?}',
  },
  param: {
    usage: FORM_USAGE.param,
    help: 'Names a number that can be tuned between two bounds.',
    template: 'param ${1:name} ${2:5} ${3:0} ${4:10}',
  },
  var: {
    usage: FORM_USAGE.var,
    help: 'A value that is remembered through an episode. Set changes it. With a type in place of a first value, it starts missing.',
    template: 'var ${1:name} ${2:0}',
  },
  use: {
    usage: FORM_USAGE.use,
    help: 'Takes in the defines, params and vars of another file, by a path relative to this one.',
    template: 'use "${1:file.bt}"',
  },
  world: {
    usage: FORM_USAGE.world,
    help: 'The world that the file is for: a name, or the path of a vocabulary file in quotes.',
    template: 'world ${1:name}',
  },
} as const satisfies Record<keyof typeof FORM_USAGE, Keyword>;

export const MARKS = {
  off: {
    usage: '(off action)',
    help: 'A branch that is switched off: it fails.',
    template: 'off ${1:?}',
  },
  lock: {
    usage: '(lock node)',
    help: 'A node that evolution may not change.',
    template: 'lock ${1:?}',
  },
} as const satisfies Record<string, Keyword>;

const BY_WORD = new Map<string, Keyword>(Object.entries({ ...FORMS, ...MARKS }));

export function keywordNamed(word = ''): Keyword | undefined {
  return BY_WORD.get(word.toLowerCase());
}
