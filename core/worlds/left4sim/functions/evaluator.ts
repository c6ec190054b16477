import type * as controllers from '../../controllers/evaluator';
import type { Survivor } from '../engine/survivor';

export {
  binary,
  choice,
  FALSE,
  leaf,
  MISSING,
  TRUE,
  truthOf,
  unary,
} from '../../controllers/evaluator';
export type { Vars } from '../../controllers/evaluator';

/** An agent's value is as `FIRST_ZOMBIE` describes. */
export type Implementation = controllers.Implementation<Survivor>;
export type Implementations = controllers.Implementations<Survivor>;
