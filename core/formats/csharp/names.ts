import { baseName } from '../../wording';
import { Namer } from '../namer';
import { PARTS } from './runtime/parts';
import { lowerCased, namesInCode, OBJECT_MEMBERS, pascalCased, unreserved } from './syntax';

/** What `write.ts`, `turns.ts` and `types.ts` declare or mention, beyond the parts. */
const OWN_NAMES = `ArgumentNullException ArgumentOutOfRangeException Blackboard Halt
  InvalidOperationException Maybe Output Params Play PlayAction PlayTask StepsInTurn Tick TickOnce TreeException
  TurnMilliseconds Vars`;
const OWN_LOCALS = 'agent args cell isStarting item member nameof parameters result seed value var';

/** The names in one exported file. None of a user's can hide, or be hidden by, one of ours. */
export class Names {
  readonly namespace: string;
  readonly tree: string;
  readonly agent: string;
  readonly params: string;
  private readonly members: Namer;
  private readonly locals = localNamer();

  constructor(file: string) {
    const wanted = pascalCased(baseName(file).replace(/\.(?:bt|cs)$/i, '')).replace(
      /(?<=.)Tree$/,
      '',
    );
    // No class can have a member of its own name, and one of the parts is `SubTree`.
    const name = Object.hasOwn(PARTS, `${wanted}Tree`) ? `${wanted}_` : wanted;
    this.namespace = `Espalier.${name}`;
    [this.tree, this.agent, this.params] = [`${name}Tree`, `I${name}Agent`, `${name}Params`];
    const ours = [...namesInCode([OWN_NAMES, ...Object.values(PARTS)].join('\n'))];
    this.members = new Namer([
      ...ours.filter((each) => /^[A-Z]/.test(each)),
      ...OBJECT_MEMBERS,
      this.tree,
      this.agent,
      this.params,
    ]);
  }

  /** For a method or a type parameter of the tree's class. */
  member(wanted: string): string {
    return this.members.take(pascalCased(wanted));
  }

  /** For a field of the tree's class, or a parameter that must not hide one. */
  local(wanted: string): string {
    return unreserved(this.locals.take(lowerCased(wanted)));
  }
}

/** For names in lower case that stand beside those of our own parameters. */
export function localNamer(): Namer {
  return new Namer(OWN_LOCALS.split(' '));
}
