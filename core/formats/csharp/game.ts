import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import { builtinOf } from '../../language/vocabulary/builtins';
import { taskNameOf } from '../../language/vocabulary/tasks';
import {
  type FunctionSpec,
  listedPorts,
  type Port,
  type Vocabulary,
} from '../../language/vocabulary/vocabulary';
import { canFail } from '../functions';
import { Namer } from '../namer';
import { localNamer, type Names } from './names';
import {
  block,
  callOf,
  docComment,
  literal,
  lowerCased,
  OBJECT_MEMBERS,
  pascalCased,
  unreserved,
} from './syntax';
import type { GameType, GameTypes } from './types';

/** A slot or port of a function of the game's. */
interface Parameter {
  readonly port: Port;
  readonly name: string;
  readonly type: GameType;
  readonly isRequired: boolean;
}

/** The two sides of one function: what the game implements, and the method that makes its node. */
interface Member {
  readonly declarations: readonly string[];
  readonly maker: string;
}

const isInput = ({ port }: Parameter): boolean => port.direction !== 'output';

const declarationOf = ({ name, type, isRequired }: Parameter): string =>
  `${isRequired ? type.sure : type.orMissing} ${name}`;

const valueOf = ({ type, isRequired }: Parameter, index: number): string =>
  type[isRequired ? 'fromSure' : 'from'](`args[${index}].Value`);

/** The argument that has a bit for each input that may be missing. */
function optionalOf(inputs: readonly Parameter[]): string {
  const bits = inputs.map(({ isRequired }) => (isRequired ? 0 : 1)).toReversed();
  return `optional: ${bits.includes(1) ? `0b${bits.join('')}` : 0}`;
}

/** The part of the file that faces the game. It holds only what the trees call. */
export class Game {
  private readonly makerNames = new Map<FunctionSpec, string>();
  private readonly methodNames: ReadonlyMap<FunctionSpec, string>;
  private readonly methods: Namer;

  constructor(
    vocabulary: Vocabulary,
    private readonly names: Names,
    private readonly types: GameTypes,
  ) {
    this.methods = new Namer([...OBJECT_MEMBERS, ...types.reserved, names.agent]);
    // Naming them all keeps each name the same, whichever of them a tree comes to use.
    const own = vocabulary.functions.filter((fn) => !builtinOf(fn) && !taskNameOf(fn));
    this.methodNames = new Map(own.map((fn) => [fn, this.methods.take(pascalCased(fn.name))]));
  }

  /** The method that makes a node of a function, as its vocabulary lists it. */
  makerOf(fn: FunctionSpec): string {
    return getOrInsert(this.makerNames, fn, () => this.names.member(fn.name));
  }

  /** Asked once, after every call has been written. */
  members(): Member[] {
    return [...this.methodNames.keys()]
      .filter((fn) => this.makerNames.has(fn))
      .map((fn) => {
        const namer = localNamer();
        const parameters = listedPorts(fn).map((port) => ({
          port,
          name: unreserved(namer.take(lowerCased(port.label).replace(/^agent$/, 'who'))),
          type: this.types.of(port.type),
          // A task may be the first to write a var that it also reads.
          isRequired: !port.direction && !fn.ports?.includes(port),
        }));
        const method = required(this.methodNames.get(fn));
        if (fn.type === 'task') return this.task(fn, method, parameters, namer);
        return fn.type === 'action'
          ? this.action(fn, method, parameters)
          : this.reading(fn, method, parameters);
      });
  }

  private reading(fn: FunctionSpec, method: string, parameters: readonly Parameter[]): Member {
    const type = this.types.of(fn.type);
    const read = parameters.filter(isInput);
    const [inputs, values] = plainInputs(read);
    const result = canFail(fn) ? type.orMissing : type.sure;
    const ask = `(args, result) => ${type.to(`_agent.${method}(${values})`, 'result')}`;
    const given = [literal(fn.name), ask, optionalOf(read), ...read.map(({ name }) => name)];
    return {
      declarations: [documented(helpOf(fn), `${result} ${method}(${inputs});`)],
      maker: `${this.heading('Expr', fn, parameters)} => ${wrapped('GameReading', given)};`,
    };
  }

  private action(fn: FunctionSpec, method: string, parameters: readonly Parameter[]): Member {
    const [inputs, values] = plainInputs(parameters);
    const declarations = [documented(helpOf(fn), `void ${method}(${inputs});`)];
    const can = canFail(fn) && this.methods.take(`Can${method}`);
    if (can) {
      const help = `Whether ${fn.name} can be planned. If not, it fails.`;
      declarations.push(documented(help, `bool ${can}(${inputs}) => true;`));
    }
    const given = [
      literal(fn.name),
      `args => _agent.${method}(${values})`,
      can ? `args => _agent.${can}(${values})` : 'can: null',
      ...parameters.map(({ name }) => name),
    ];
    const maker = `${this.heading('Act', fn, parameters)} => ${wrapped('GameAction', given)};`;
    return { declarations, maker };
  }

  private task(
    fn: FunctionSpec,
    method: string,
    parameters: readonly Parameter[],
    namer: Namer,
  ): Member {
    const inputs = parameters.filter(isInput);
    const outputs = parameters
      .filter(({ port }) => port.direction)
      .map((each) => ({ ...each, writer: namer.take(`${lowerCased(each.port.label)}Port`) }));
    const declared = [
      'bool isStarting',
      ...inputs.map(declarationOf),
      ...outputs.map(({ type, writer }) => `Output<${type.orMissing}> ${writer}`),
    ];
    const values = ['isStarting', ...inputs.map(valueOf), ...outputs.map(({ writer }) => writer)];
    const halt = this.methods.take(`Halt${method}`);
    const node = wrapped('GameTask', [
      literal(fn.name),
      `(isStarting, args) => _agent.${method}(${values.join(', ')})`,
      `() => _agent.${halt}()`,
      optionalOf(inputs),
      ...inputs.map(({ name, port }) => (port.direction ? `${name} ?? Missing()` : name)),
    ]);
    const writers = outputs.map(
      ({ name, port, type, writer }) =>
        // A port of BehaviorTree.CPP may hold a constant, and then there is nowhere to write.
        `var ${writer} = OutputTo<${type.orMissing}>(${port.written ? name : `${name} as Var`}, (item, cell) => ${type.to('item', 'cell')});`,
    );
    const heading = this.heading('Node', fn, parameters);
    return {
      declarations: [
        documented(helpOf(fn), `Status ${method}(${declared.join(', ')});`),
        documented(`${fn.name} was running, and has been halted.`, `void ${halt}() { }`),
      ],
      maker:
        writers.length === 0
          ? `${heading} => ${node};`
          : block([heading], [[...writers, `return ${node};`].join('\n')]),
    };
  }

  private heading(result: string, fn: FunctionSpec, parameters: readonly Parameter[]): string {
    const inputs = parameters.map(({ port, name }) => `${port.written ? 'Var' : 'Expr'} ${name}`);
    return `private ${result} ${this.makerOf(fn)}(${inputs.join(', ')})`;
  }
}

/** The parameters of a reading or an action, and what is passed for them. */
function plainInputs(parameters: readonly Parameter[]): [declared: string, passed: string] {
  return [parameters.map(declarationOf).join(', '), parameters.map(valueOf).join(', ')];
}

function helpOf({ help, type, name }: FunctionSpec): string {
  return help.trim() || `The ${type} ${name}.`;
}

function documented(help: string, declaration: string): string {
  return [...docComment(help), declaration].join('\n');
}

function wrapped(name: string, given: readonly string[]): string {
  const noted = given.map((code) => ({ code }));
  return callOf(name, noted, 0);
}
