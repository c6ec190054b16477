import type { TypeName } from '../../language/vocabulary/vocabulary';
import { tickChild } from '../kinds/decorators';
import type { Kind } from '../ports';
import { FAILURE, RUNNING, STATUS_NAMES, type Status } from '../task';
import { areEqual, asNumber, asType } from '../values';

/* Nodes of BehaviorTree.CPP 3 that version 4 has dropped. */

/** It compares its two values on every tick. One that is missing, or is not of its type, matches nothing. */
export function blackboardCheck(type: TypeName): Kind {
  return (ports) => {
    const readers = [ports.value('value_A'), ports.value('value_B')];
    const readOtherwise = ports.value('return_on_mismatch');
    const matches = (): boolean => {
      const [a, b] = readers.map((read) => {
        const value = read();
        return value === undefined ? undefined : asType(value, type);
      });
      return a !== undefined && b !== undefined && (type === 'text' ? a === b : areEqual(a, b));
    };
    return {
      tick(task) {
        task.status = RUNNING;
        if (matches()) return tickChild(task);
        task.stopChildren();
        const written = readOtherwise();
        const status = STATUS_NAMES.findIndex((name) => name === written);
        return status > 0 ? (status as Status) : FAILURE;
      },
    };
  };
}

/** Its host chooses a child, from 1. `place` is the last choice. As in the library, a new one halts nothing. */
export const manualSelector: Kind = (ports) => {
  const repeats = ports.flag('repeat_last_selection');
  return {
    tick(task) {
      if (task.place === 0 || !repeats())
        task.place = asNumber(ports.host.answerFor?.(ports.node) ?? 1) ?? 1;
      const child = task.children[task.place - 1];
      if (!child) throw ports.error(`${ports.node.fn.name} has no child number ${task.place}.`);
      task.status = RUNNING;
      return child.tick();
    },
  };
};
