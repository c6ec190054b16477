import type { Node } from '../language/program/node';
import type { NodeContext, Reasoner } from './reasoning/context';

/** All that the rules saw of a subtree's surroundings. */
interface Occurrence {
  readonly context: NodeContext;
  readonly situation: number;
  readonly facts: number;
}

/** The subtrees in which a pass found nothing to do. A later pass skips those that stand as they did. */
export class Settled {
  /** The latest of each shape. */
  private readonly occurrences: (Occurrence | undefined)[] = [];

  constructor(private readonly reasoner: Reasoner) {}

  has(node: Node, context: NodeContext): boolean {
    const { shapes, knowledge, claims } = this.reasoner;
    const place =
      context.reasoner === this.reasoner ? this.occurrences.at(shapes.of(node).id) : undefined;
    if (place?.situation !== knowledge.situation || place.facts !== claims.facts) return false;
    const { epoch, relevance, thesis, room } = place.context;
    // More room allows no more to a subtree that had enough to stand in one line.
    const isAsRoomy = context.room <= room || shapes.of(node).expanded <= room;
    return (
      isAsRoomy &&
      epoch === context.epoch &&
      relevance === context.relevance &&
      thesis === context.thesis
    );
  }

  add(node: Node, context: NodeContext): void {
    const { shapes, knowledge, claims } = this.reasoner;
    const { id, marks } = shapes.of(node);
    // The last pass must come upon every mark, since its remarks are the ones that are given.
    if (context.reasoner !== this.reasoner || marks > 0) return;
    while (this.occurrences.length <= id) this.occurrences.push(undefined);
    this.occurrences[id] = { context, situation: knowledge.situation, facts: claims.facts };
  }
}
