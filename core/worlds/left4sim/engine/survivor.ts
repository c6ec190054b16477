import type { Blackboard } from '../../../tasks/blackboard';
import { Plan } from '../../controllers/plan';
import { type Outcome, OUTCOMES } from '../scenario/settings';
import { type Cells, Field, type Op, Table } from './codes';
import type { Episode } from './episode';
import { read } from './kernel';

/** One seat of the team. All but its plan is in the kernel. */
export class Survivor {
  readonly plan = new Plan();

  constructor(
    readonly episode: Episode,
    readonly index: number,
  ) {}

  get cell(): number {
    return this.read(Field.cell);
  }

  get isActive(): boolean {
    return this.read(Field.isActive) === 1;
  }

  /** How it ended, or will if nothing more happens to it. */
  get outcome(): Outcome {
    return OUTCOMES[this.read(Field.outcome)]!;
  }

  read(field: Field): number {
    return this.episode.kernel.readSurvivor(this.index, field);
  }

  /** In reading order. */
  list(which: Cells): Uint16Array {
    const { kernel } = this.episode;
    return new Uint16Array(read(kernel, Table.exchange, 2 * kernel.listCells(this.index, which)));
  }

  roll(purpose: number): number {
    return this.episode.kernel.roll(this.index, purpose);
  }

  /** One of the world's functions, on the values of its children. */
  evaluate(op: Op, purpose: number, first: number, second: number): number {
    return this.episode.kernel.evaluate(this.index, op, purpose, this.plan.length, first, second);
  }
}

/** Whatever fills a survivor's seat: a compiled tree, or a person's key presses. */
export interface Controller {
  /** Bits of `Needs`. */
  readonly needs: number;
  /** A tree's `var`s. */
  readonly board?: Blackboard;
  /** Readies it for a new episode. */
  reset(): void;
  /** Adds at least one action to the survivor's empty plan, and changes nothing in the world. */
  decide(me: Survivor): void;
}

/** A team's trees, for the kernel to play with no call to TypeScript. */
export interface EncodedTeam {
  /** Their nodes in preorder, as the kernel's `Node` reads them. */
  readonly nodes: Int32Array;
  /** For each tree, bits of `Needs`. */
  readonly needs: readonly number[];
}

export type Team = readonly Controller[] | EncodedTeam;
