import type { Node } from '../language/node';
import type { Reasoner, Scene } from './reasoning/scene';

/** All that the rules saw of a subtree's surroundings. */
interface Place {
  readonly scene: Scene;
  readonly situation: number;
  readonly facts: number;
}

/** The subtrees in which a pass found nothing to do. A later pass skips those that stand as they did. */
export class Settled {
  /** The latest of each shape. */
  private readonly places: (Place | undefined)[] = [];

  constructor(private readonly reasoner: Reasoner) {}

  has(node: Node, scene: Scene): boolean {
    const { shapes, knowledge, claims } = this.reasoner;
    const place = scene.reasoner === this.reasoner ? this.places.at(shapes.of(node).id) : undefined;
    if (place?.situation !== knowledge.situation || place.facts !== claims.facts) return false;
    const { epoch, stake, thesis, room } = place.scene;
    // More room allows no more to a subtree that had enough to stand in one line.
    const isAsRoomy = scene.room <= room || shapes.of(node).expanded <= room;
    return isAsRoomy && epoch === scene.epoch && stake === scene.stake && thesis === scene.thesis;
  }

  add(node: Node, scene: Scene): void {
    const { shapes, knowledge, claims } = this.reasoner;
    const { id, marks } = shapes.of(node);
    // The last pass must come upon every mark, since its remarks are the ones that are given.
    if (scene.reasoner !== this.reasoner || marks > 0) return;
    while (this.places.length <= id) this.places.push(undefined);
    this.places[id] = { scene, situation: knowledge.situation, facts: claims.facts };
  }
}
