import { targeted, untargeted } from '../../controllers/evaluator';
import { FIRST_ZOMBIE } from '../engine/perception';
import { ATTACK, AVOID, FACE, GO_TO, LOOK_LEFT, LOOK_RIGHT, SHARE_MAP } from '../engine/plan';
import { NEEDS } from '../engine/survivor';
import { FALSE, type Implementations, MISSING, TRUE, unary } from './evaluator';

/** The functions that plan an action. actions.ts carries them out. */
export const ACTION_FUNCTIONS: Implementations = {
  GoTo: targeted(GO_TO, NEEDS.routes),
  Attack: targeted(ATTACK, NEEDS.routes),
  Avoid: targeted(AVOID, NEEDS.nothing),
  Face: targeted(FACE, NEEDS.nothing),
  LookLeft: untargeted(LOOK_LEFT),
  LookRight: untargeted(LOOK_RIGHT),
  ShareMap: unary(NEEDS.routes | NEEDS.sharing, (who) => (me) => {
    const agent = who(me);
    if (agent === MISSING || agent === me.index || agent >= FIRST_ZOMBIE) return FALSE;
    me.plan.add(SHARE_MAP, agent);
    return TRUE;
  }),
};
