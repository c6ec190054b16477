import type { Board } from '../../../grid/board';
import { CellSet } from '../../../grid/cell-set';
import { Knowledge } from '../../../grid/knowledge';
import { type Routes, routesOver } from '../../../grid/routes';
import type { View } from '../../../grid/view';
import { EXIT, type Level } from './level';

export const NO_ITEM = 0;
export const MEDIKIT = 1;
export const AMMO_BOX = 2;

/** What one survivor remembers of the map. */
export class Memory {
  readonly knowledge: Knowledge;
  readonly routes: Routes;
  readonly exits: CellSet;
  readonly medikits: CellSet;
  readonly ammoBoxes: CellSet;

  constructor(
    { map, regions }: Level,
    private readonly features: Uint8Array,
    landmarks: Board,
  ) {
    this.knowledge = new Knowledge(map, landmarks);
    this.routes = routesOver(map, regions);
    this.exits = new CellSet(map.width, map.height);
    this.medikits = new CellSet(map.width, map.height);
    this.ammoBoxes = new CellSet(map.width, map.height);
  }

  reset(): void {
    this.knowledge.reset();
    this.routes.reset();
    this.exits.clear();
    this.medikits.clear();
    this.ammoBoxes.clear();
  }

  look(view: View, items: Uint8Array): void {
    const { knowledge } = this;
    knowledge.look(view);
    for (let index = 0; index < knowledge.newsCount; index++) {
      const cell = knowledge.news[index]!;
      this.note(cell, items[cell]!);
    }
  }

  learnFrom(other: Memory): void {
    const { knowledge } = this;
    knowledge.learnFrom(other.knowledge);
    for (let index = 0; index < knowledge.newsCount; index++) {
      const cell = knowledge.news[index]!;
      this.note(cell, other.itemAt(cell));
    }
  }

  private itemAt(cell: number): number {
    if (this.medikits.has(cell)) return MEDIKIT;
    return this.ammoBoxes.has(cell) ? AMMO_BOX : NO_ITEM;
  }

  private note(cell: number, item: number): void {
    this.routes.learn(cell);
    if (this.features[cell] === EXIT) this.exits.put(cell, true);
    this.medikits.put(cell, item === MEDIKIT);
    this.ammoBoxes.put(cell, item === AMMO_BOX);
  }
}
