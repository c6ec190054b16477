import type { TreeDocument } from '#core/language/checking/document';
import { parse } from '#test/support/language';

import { read } from './support';

/** All that could end a comment, a text or a line of C#. */
export const HOSTILE =
  '*/ </summary> & \\ {x} \u0085#error a\u2028#error b\u2029#error c \u202E \u001A';

const slots = (...labels: string[]) => labels.map((label) => ({ label, type: 'number' }));

const AWKWARD_GAME = {
  types: ['int'],
  functions: [
    { name: 'class', type: 'action', canFail: true, slots: slots('for', 'args', 'for', '"') },
    { name: 'Status', type: 'task', help: `${HOSTILE}\n#error d`, slots: slots('is starting') },
    { name: 'Node', type: 'condition' },
    { name: 'Math', type: 'int' },
    { name: 'TInt', type: 'task', slots: [{ label: 'item', type: 'int', direction: 'inout' }] },
    { name: 'Finalize', type: 'action' },
    { name: 'Sleep', type: 'action', slots: [{ label: 'null', type: 'text' }] },
    { name: 'Tick', type: 'number' },
  ],
};

const WORLDS = {
  'game.json': read('test/fixtures/agent-vocabulary.json').text,
  'awkward.json': JSON.stringify(AWKWARD_GAME),
};

export const parseGame = (text: string): TreeDocument => parse(text, WORLDS);

export const AWKWARD_TREE = `;/ ${HOSTILE}
(world "awkward.json")

; ${HOSTILE}
(var this "${HOSTILE} ""quoted""")
(var agent int)
(var value 0)
(var Blackboard 1e300)
(var _turn true)
(var nameof 1)
(var ValueCell 2)
(var Maybe 3)
(var ToThing 3000000000)
; ${HOSTILE}
(param params 1 0 2)
(param Equals -1 -2 2)
(define (Root (new number) (seed task)) (Fallback (class new params Equals value) seed))
(define Vars (Status Tick))

(Sequence
  ; ${HOSTILE} (node name)
  (Sleep this)
  (ForceSuccess (Root 1 Vars)) ; ${HOSTILE}
  (Set agent Math)
  (Script "value += 1; this = '"" \\ {value}' .. value")
  (Fallback (off (Sleep "${HOSTILE}")) Node (TInt agent) Finalize))
`;
