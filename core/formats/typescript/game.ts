import type { FunctionSpec, TypeName } from '../../language/vocabulary/vocabulary';
import { capitalised } from '../../wording';
import { canFail } from '../functions';
import { camelCased, identifierOf, Namer } from '../namer';
import { docComment, RESERVED } from './runtime';

interface Parameter {
  readonly name: string;
  readonly type: string;
  /** It takes all the remaining arguments. */
  readonly isRest: boolean;
}

/** A function that the game answers for, or an action that it carries out. */
interface Member {
  readonly fn: FunctionSpec;
  readonly name: string;
  readonly parameters: readonly Parameter[];
}

/** Types as the language has them. Each of a world's own is a type parameter, for the game to choose. */
const PLAIN_TYPES = new Map([
  ['number', 'number'],
  ['condition', 'boolean'],
]);

const declared = ({ name, type, isRest }: Parameter): string =>
  isRest ? `...${name}: ${type}[]` : `${name}: ${type}`;

/** The part of the exported module that faces the game. It holds only what the trees call. */
export class Game {
  private readonly members = new Map<FunctionSpec, Member>();
  private readonly typeNames = new Map<TypeName, string>();
  private readonly typeNamer = new Namer([...RESERVED, 'Readonly']);

  constructor(private readonly namer: Namer) {}

  /** What the module calls a function. */
  nameOf(fn: FunctionSpec): string {
    let member = this.members.get(fn);
    if (!member) {
      const names = new Namer([...RESERVED, 'action', 'planned']);
      const slots = fn.repeats ? fn.slots.slice(0, Math.max(1, fn.repeats.least)) : fn.slots;
      const parameters = slots.map(({ label, type }, index) => ({
        name: names.take(camelCased(label).replace(/^(?:with|for|in|if|do)$/, '$&_')),
        type: this.typeOf(type),
        isRest: fn.repeats !== undefined && index === slots.length - 1,
      }));
      if (fn.type !== 'action') this.typeOf(fn.type);
      this.members.set(
        fn,
        (member = { fn, name: this.namer.take(identifierOf(fn.name)), parameters }),
      );
    }
    return member.name;
  }

  /** Such as `<Position, Agent>`. */
  get generics(): string {
    return genericsOf([...this.typeNames.values()]);
  }

  get perceptionsType(): string {
    return `Perceptions${this.genericsFor(this.asked(), true)}`;
  }

  get stepType(): string {
    return `Step${this.genericsFor(this.actions(), false)}`;
  }

  get asksAnything(): boolean {
    return this.asked().length > 0;
  }

  types(): string[] {
    const methods = this.asked().flatMap(({ fn, name, parameters }) => {
      const isAction = fn.type === 'action';
      const inputs = [
        ...(fn.facts?.rerolls ? ['planned: number'] : []),
        ...parameters.map(declared),
      ];
      const result = isAction
        ? 'boolean'
        : this.typeOf(fn.type) + (canFail(fn) ? ' | undefined' : '');
      const help = isAction ? `Whether ${fn.name} can be planned with these arguments.` : fn.help;
      const afresh = fn.facts?.rerolls
        ? ' It chooses afresh for each length of the plan so far.'
        : '';
      const method = name === fn.name ? name : JSON.stringify(fn.name);
      return [...docComment(help + afresh), `${method}(${inputs.join(', ')}): ${result};`];
    });
    const steps = this.actions().flatMap(({ fn, parameters }) => {
      const fields = parameters.map(
        ({ name, type, isRest }) => `; ${name}: ${type}${isRest ? '[]' : ''}`,
      );
      return [...docComment(fn.help), `| { action: ${JSON.stringify(fn.name)}${fields.join('')} }`];
    });
    return [
      '/** What the game tells the tree. Answers must not change during one decision. `undefined` is "missing". */',
      `export interface ${this.perceptionsType} {`,
      ...methods.map((line) => `  ${line}`),
      '}',
      '',
      '/** One action of a plan. */',
      `export type ${this.stepType} =`,
      ...steps.map((line) => `  ${line}`),
      '  | { action: "Wait" };',
    ];
  }

  /** For each function, one that is missing, or fails, when an argument is missing. */
  wrappers(): string[] {
    return [...this.members.values()].map(({ fn, name, parameters }) => {
      const inputs = parameters.map((each) =>
        declared({
          ...each,
          type: each.isRest ? `(${each.type} | undefined)` : `${each.type} | undefined`,
        }),
      );
      const checks = parameters.map((each) =>
        each.isRest
          ? `${each.name}.every((value): value is ${each.type} => value !== undefined)`
          : `${each.name} !== undefined`,
      );
      const values = parameters.map((each) => (each.isRest ? '...' : '') + each.name);
      // The game's method keeps the function's own name, which the module may have to respell.
      const method = name === fn.name ? `.${name}` : `[${JSON.stringify(fn.name)}]`;
      const question = `world${method}(${[...(fn.facts?.rerolls ? ['plan.length'] : []), ...values].join(', ')})`;
      const step = [`action: ${JSON.stringify(fn.name)}`, ...parameters.map((each) => each.name)];
      let body = checks.length > 0 ? `${checks.join(' && ')} ? ${question} : undefined` : question;
      if (fn.type === 'action') {
        const adding = `plan.push({ ${step.join(', ')} }) > 0`;
        body = [...checks, ...(canFail(fn) ? [question] : []), adding].join(' && ');
      }
      return `const ${name} = (${inputs.join(', ')}) =>${inputs.length > 0 ? '\n  ' : ' '}${body};`;
    });
  }

  private asked(): Member[] {
    return [...this.members.values()].filter(({ fn }) => fn.type !== 'action' || canFail(fn));
  }

  private actions(): Member[] {
    return [...this.members.values()].filter(
      ({ fn }) => fn.type === 'action' && fn.name !== 'Wait',
    );
  }

  private genericsFor(members: readonly Member[], withResults: boolean): string {
    const used = new Set(
      members.flatMap(({ fn }) => [...fn.slots.map(({ type }) => type), withResults && fn.type]),
    );
    return genericsOf(
      [...this.typeNames].filter(([type]) => used.has(type)).map(([, name]) => name),
    );
  }

  private typeOf(type: TypeName): string {
    let name = PLAIN_TYPES.get(type) ?? this.typeNames.get(type);
    if (!name)
      this.typeNames.set(type, (name = this.typeNamer.take(capitalised(identifierOf(type)))));
    return name;
  }
}

function genericsOf(names: readonly string[]): string {
  return names.length > 0 ? `<${names.toSorted().join(', ')}>` : '';
}
