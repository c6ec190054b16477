import { required } from '../../errors';
import { UNTYPED } from '../../language/vocabulary/vocabulary';
import type { Blackboard, Entry } from '../blackboard';
import type { Kind } from '../ports';
import { FAILURE, IDLE, RUNNING, type Status, SUCCESS, type Task } from '../task';
import {
  asNumber,
  asTruth,
  asType,
  typeOfValue,
  ValueError,
  shownValue,
  spelledValue,
  type Value,
  wholeIn,
} from '../values';
import { tickChild } from './decorators';

/* Tasks that read and write the blackboard. */

export const script: Kind = (ports) => {
  const run = ports.script('code');
  return {
    tick() {
      run();
      return SUCCESS;
    },
  };
};

export const scriptCondition: Kind = (ports) => {
  const holds = ports.test('code');
  return { tick: () => (holds() ? SUCCESS : FAILURE) };
};

export const setBlackboard: Kind = (ports) => {
  const [entry, read] = [required(ports.entry('output_key')), ports.value('value')];
  return {
    tick() {
      const value = read();
      if (value === undefined) return FAILURE;
      ports.located(() =>
        entry.isDeclared ? entry.assign(value) : setKey(entry, value, ports.board),
      );
      return SUCCESS;
    },
  };
};

/** What the library leaves as the type of a script's key once `SetBlackboard` has written to it. */
const UNCONVERTIBLE = 'BT::Any';

/**
 * Stores to a key of an XML tree as the library does, so that the bench shows what a robot would
 * do. It cannot convert a text for a key that a script made: the first leaves the key empty, and
 * the next is an error.
 */
function setKey(entry: Entry, value: Value, board: Blackboard): void {
  if (!entry.exists) entry.takesTextAs = typeOfValue(value);
  const { takesTextAs: type = UNTYPED, name } = entry;
  if (type === UNTYPED && entry.board === board) entry.takesTextAs = UNCONVERTIBLE;
  if (typeof value !== 'string' || type === 'text') return entry.write(value);
  if (type === UNTYPED) return entry.write(undefined);
  const converted = asType(value, type);
  if (converted !== undefined)
    return entry.write(type === 'number' ? spelledValue(value) : converted);
  const advice = type === UNCONVERTIBLE ? ' A script made that key, so set it with a Script.' : '';
  throw new ValueError(`${shownValue(value)} cannot be converted for ${name}.${advice}`);
}

/** As in the library, it cannot remove an entry that belongs to another blackboard. */
export const unsetBlackboard: Kind = (ports) => {
  const entry = required(ports.entry('key'));
  return {
    tick() {
      if (entry.board === ports.board) entry.remove();
      return SUCCESS;
    },
  };
};

/** `count` is the version that the task last saw. */
function sawUpdate(task: Task, { exists, version }: Entry): boolean {
  if (!exists || task.count === version) return false;
  task.count = version;
  return true;
}

export const wasEntryUpdated: Kind = (ports) => {
  const entry = required(ports.entry('entry'));
  return { tick: (task) => (sawUpdate(task, entry) ? SUCCESS : FAILURE) };
};

/** `hasBegun` is whether its child is running. */
export function onUpdate(otherwise: Status): Kind {
  return (ports) => {
    const entry = required(ports.entry('entry'));
    return {
      tick(task) {
        if (!task.hasBegun && !sawUpdate(task, entry)) return otherwise;
        const status = tickChild(task);
        task.hasBegun = status === RUNNING;
        return status;
      },
      halt(task) {
        task.hasBegun = false;
      },
    };
  };
}

/** How each kind of loop reads one item of its queue. */
export const QUEUE_ITEMS = {
  whole: wholeIn,
  number: asNumber,
  truth: (item: string) => asTruth(item.trim()),
  text: (item: string) => item,
} satisfies Record<string, (item: string) => Value | undefined>;

export function itemsOfQueue(queue: string): string[] {
  return queue === '' ? [] : queue.replace(/;$/, '').split(';');
}

/** It reads its queue as it starts. `place` is the next item, and `hasBegun` whether its child is running. */
export function loopOver(parse: (item: string) => Value | undefined): Kind {
  return (ports) => {
    const [readQueue, ifEmpty] = [ports.text('queue'), ports.status('if_empty')];
    const entry = ports.entry('value');
    entry?.namedInPort(required(ports.node.fn.ports?.[0]).type);
    const itemOf = (item: string): Value => {
      const value = parse(item);
      if (value !== undefined) return value;
      throw ports.error(`${ports.node.fn.name} cannot take ${shownValue(item)} from its queue.`);
    };
    let items: readonly Value[] = [];
    return {
      tick(task) {
        if (task.status === IDLE) {
          const queue = readQueue();
          if (queue === undefined) return FAILURE;
          items = itemsOfQueue(queue).map(itemOf);
          task.place = 0;
          task.hasBegun = false;
        }
        if (!task.hasBegun) {
          const item = items[task.place];
          if (item === undefined) return ifEmpty() ?? FAILURE;
          task.place++;
          ports.located(() => entry?.assign(item));
        }
        const status = tickChild(task);
        task.hasBegun = status === RUNNING;
        return status === FAILURE ? FAILURE : RUNNING;
      },
      save() {
        const saved = items;
        return () => (items = saved);
      },
    };
  };
}
