import type { Node } from '../language/program/node';
import type { Program } from '../language/program/program';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { withXmlBehind } from '../language/xml/origins';
import { type Place, unfold, writtenNodes } from '../tracing/unfold';
import type { ProfilingHost, Verdict } from './checking';
import { isActing } from './patterns';

/** A copy that an engine runs keeps the `head` of the node that was written. */
const keyOf = (node: Node): unknown => ('head' in node ? node.head : node);

/** Which of a tree's actions and tasks its tests have taken. */
export class Reach {
  private readonly taken = new Set<unknown>();

  /** `program` is the one that the bench ticks. */
  constructor(private readonly program: Program) {}

  readonly add = (nodes: readonly Node[]): void => {
    for (const node of nodes) this.taken.add(keyOf(node));
  };

  /** The largest branches in which no test took anything, each written one once. */
  async unreached(verdicts: readonly Verdict[], host: ProfilingHost): Promise<Place[]> {
    let branches = this.branches();
    for (const { played } of verdicts) {
      if (!played || branches.length === 0) continue;
      const { successes } = await host.profile(played);
      this.add(
        writtenNodes(played.program)
          .filter((_, number) => successes[number])
          .flatMap(withXmlBehind),
      );
      branches = this.branches();
    }
    return branches;
  }

  private branches(): Place[] {
    const found = new Map<unknown, Place>();
    /** Whether anything was taken within a place, or nothing if it holds nothing that could be. */
    const survey = (place: Place): boolean | undefined => {
      const { node, children } = place;
      if (node.kind === 'call' && isActing(node.fn)) return this.taken.has(keyOf(node));
      const below = children.filter((child) => isBehaviourType(child.node.type));
      const reached = below.map(survey);
      if (!reached.includes(true)) return reached.includes(false) ? false : undefined;
      below.forEach((child, at) => reached[at] === false && note(child));
      return true;
    };
    const note = (place: Place): void =>
      void found.set(keyOf(place.origins[0] ?? place.node), place);
    for (const [root] of unfold(this.program).places)
      if (root && survey(root) === false) note(root);
    return [...found.values()].toSorted((a, b) => a.index - b.index);
  }
}
