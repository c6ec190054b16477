import type * as minds from '../minds/evaluator';
import type { Survivor } from './survivor';

export { binary, choice, FALSE, leaf, MISSING, TRUE, truthOf, unary } from '../minds/evaluator';
export type { Vars } from '../minds/evaluator';

/** An agent's value is as `FIRST_ZOMBIE` describes. */
export type Meaning = minds.Meaning<Survivor>;
export type Meanings = minds.Meanings<Survivor>;
