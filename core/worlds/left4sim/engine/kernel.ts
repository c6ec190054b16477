import { fromBase64 } from '@exodus/bytes/base64.js';

import { InputError } from '../../../errors';
import type { Cells, Field, Op, Report, Table, ZombieField } from './codes';
import binary from './kernel-binary.json' with { type: 'json' };

/** 1 or 0, which is how WebAssembly gives a truth. */
type Flag = number;

/** The rules of Left4Sim, compiled from `../kernel/`. A survivor is named by its place in the team. */
export interface Kernel {
  readonly memory: { readonly buffer: ArrayBuffer };
  addressOf(table: Table): number;
  /** These two take in the tables that have been written. */
  loadLevel(): void;
  loadSight(): void;

  /** These three set up turn 0. `exit` is the one that was drawn, or `NOWHERE`. */
  clear(seed: number, teamSize: number, exit: number, isObserved: boolean): void;
  seat(survivor: number, cell: number, needs: number): void;
  populate(): void;
  /** Plays the episode to its end with `Table.trees`, and gives its last turn. */
  playOut(): number;

  /** A turn is `moveWorld`, and then for each survivor `ready` and, unless it has left the grid, `act`. */
  moveWorld(): void;
  ready(survivor: number): Flag;
  act(survivor: number, action: number, target: number): void;
  isOver(): Flag;

  /** One of the world's functions, on its children's values, for a plan that holds so many steps. */
  evaluate(
    survivor: number,
    op: Op,
    purpose: number,
    planned: number,
    first: number,
    second: number,
  ): number;
  roll(survivor: number, purpose: number): number;
  /** The sides of `from` through which a shortest remembered route starts. */
  firstSteps(survivor: number, from: number, to: number): number;
  /** The one of those that `GoTo` would take if nobody stood in the way, or -1. */
  sideOfGoTo(survivor: number, from: number, facing: number, to: number): number;
  /** The agents that a survivor sees, one at each place from 0, and then `MISSING`. */
  agentInSight(survivor: number, place: number): number;
  cellOf(agent: number): number;

  readSurvivor(survivor: number, field: Field): number;
  zombieCount(): number;
  readZombie(zombie: number, field: ZombieField): number;
  itemAt(cell: number): number;
  /** Writes some cells to `Table.exchange`, in reading order and two bytes for each, and counts them. */
  listCells(survivor: number, which: Cells): number;
  /** Writes there a float for each cell: the field that the zombies followed, divided by `scale`. */
  drawField(scale: number): void;
  /** Writes the episode's state there, and gives its length. */
  save(): number;
  /** Takes up the state that has been written there. Its level must be loaded. */
  restore(): void;
}

type Reporter = (what: Report, survivor: number, cell: number, hit: Flag) => void;

/** Every host has it, but its types come only with those of the DOM. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: Kernel };
};

export function startKernel(report: Reporter): Kernel {
  const module = new WebAssembly.Module(fromBase64(binary.base64));
  try {
    return new WebAssembly.Instance(module, { host: { report } }).exports;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(
      'Left4Sim could not reserve its memory. WebAssembly takes 10 GB of addresses for each thread, ' +
        'though it uses few of them. Lift the limit of "ulimit -v", or set ' +
        'NODE_OPTIONS=--disable-wasm-trap-handler.',
      { cause: error },
    );
  }
}

/** Copies arrays into a table, one after another. */
export function write(kernel: Kernel, table: Table, ...arrays: readonly ArrayBufferView[]): void {
  const memory = new Uint8Array(kernel.memory.buffer);
  let at = kernel.addressOf(table);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    memory.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
}

/** A copy of the start of a table. */
export function read(kernel: Kernel, table: Table, bytes: number): ArrayBuffer {
  const at = kernel.addressOf(table);
  return kernel.memory.buffer.slice(at, at + bytes);
}
