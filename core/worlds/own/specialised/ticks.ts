import { constantIn, taskNameAt } from '../../../language/program/node';
import type { Ports, Reader } from '../../../tasks/ports';
import { IDLE, RUNNING, SKIPPED, type Task } from '../../../tasks/task';
import { KINDS, type Site } from './kinds';
import type { Leaves } from './leaves';
import { numeral, type Source } from './source';

/**
 * Writes the ticks of a `TaskTree` as statements. The tasks still hold the state, so their own behaviours
 * can halt them, and can tick any kind that is not written out.
 */
export class Ticks {
  private readonly source: Source;

  constructor(private readonly leaves: Leaves) {
    this.source = leaves.member.source;
  }

  /** Does as `Task.tick`, and leaves the status in `s`. */
  of(task: Task): string {
    const { source, leaves } = this;
    const self = source.constant(task);
    const ports = leaves.ports.get(task.node);
    const body = ports ? this.builtin(task, ports) : leaves.tickOf(task);
    if (body === undefined) {
      leaves.exportWithin(task);
      return `s = ${self}.tick();`;
    }
    if (!canRun(task)) return `${body} ${self}.status = s;`;
    const { ticks } = this.clockOf(task);
    return source.outlinedIfLong(`${body}
      ${ports ? `if (s !== ${SKIPPED})` : ''} ${self}.status = s;
      if (s !== ${RUNNING}) { ${this.end(task)} }
      else if (${self}.runningSince === 0) ${self}.runningSince = ${ticks};`);
  }

  private builtin(task: Task, ports: Ports): string | undefined {
    const { source, leaves } = this;
    const label = source.label();
    const children = task.children.map((child) => source.constant(child));
    const stop = (index: number): string => this.stop(task.children[index]!);
    const constant = <Result>(port: string, read: Reader<Result>): Result | undefined => {
      const child = ports.child(port);
      return !child || constantIn(child) !== undefined ? read() : undefined;
    };
    const site: Site = {
      source,
      ports,
      children,
      self: source.constant(task),
      now: this.clockOf(task).now,
      tick: (index) => this.of(task.children[index]!),
      stop,
      stopAll: children.map((_, index) => stop(index)).join(' '),
      give: (status) => `{ s = ${status}; break ${label}; }`,
      constant,
      number(port, read) {
        const value = constant(port, read);
        return value === undefined ? source.call(read) : numeral(value);
      },
      test(port) {
        const child = ports.child(port);
        return child?.type === 'condition' ? leaves.holds(child) : source.call(ports.test(port));
      },
    };
    const body = KINDS[taskNameAt(task.node)!]?.(site);
    return body === undefined ? undefined : `${label}: { ${body} }`;
  }

  /** As `Task.stop`. */
  private stop(task: Task): string {
    const self = this.source.constant(task);
    const halt = task.node.type === 'action' ? `{ ${this.end(task)} }` : `${self}.halt();`;
    return `${canRun(task) ? `if (${self}.status === ${RUNNING}) ${halt}` : ''} ${self}.status = ${IDLE};`;
  }

  private end(task: Task): string {
    const since = `${this.source.constant(task)}.runningSince`;
    const { ticks, hasEnded } = this.clockOf(task);
    return `if (${since} !== 0) { if (${since} < ${ticks}) ${hasEnded} = true; ${since} = 0; }`;
  }

  private clockOf({ clock }: Task): { now: string; ticks: string; hasEnded: string } {
    const name = this.source.constant(clock);
    return { now: `${name}.now`, ticks: `${name}.ticks`, hasEnded: `${name}.hasEnded` };
  }
}

const canRun = ({ node }: Task): boolean => node.kind !== 'off' && node.type !== 'condition';
