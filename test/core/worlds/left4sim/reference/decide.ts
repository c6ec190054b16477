import type { Node } from '#core/language/program/node';
import { fold } from '#core/random';
import {
  below,
  CHANCE,
  fractionOf,
  purposeOf,
  turnRoll,
} from '#core/worlds/controllers/random-streams';

import { isWalkable, manhattan, neighbours, routeLengths } from './geometry';
import { activeSurvivors, type Agent, type Cell, type State, type Survivor } from './state';

function lift<A, B, R>(a: A | undefined, b: B | undefined, to: (a: A, b: B) => R): R | undefined {
  return a === undefined || b === undefined ? undefined : to(a, b);
}

function child(node: Node, index: number): Node {
  return node.children[index]!;
}

function nameOf(node: Node): string {
  return node.kind === 'call' ? node.fn.name : node.kind;
}

/** One survivor's perception on one turn, and the meaning of every function against it. */
export class Decision {
  private readonly enemies: Agent[];
  private readonly allies: Agent[];
  private readonly inRange: Agent[];
  private readonly roll: number;
  private readonly nextVars: Map<string, number>;
  private routes: Map<Cell, number> | undefined;

  constructor(
    private readonly state: State,
    private readonly me: Survivor,
    private readonly visible: ReadonlySet<Cell>,
  ) {
    const { range } = state.settings.survivor.weapon;
    this.enemies = state.zombies.filter(({ cell }) => visible.has(cell));
    this.allies = activeSurvivors(state).filter((ally) => ally !== me && visible.has(ally.cell));
    this.inRange = this.enemies.filter(({ cell }) => manhattan(cell, me.cell) <= range);
    this.roll = turnRoll(me.key, state.turn);
    this.nextVars = new Map(me.vars);
  }

  makePlan(): void {
    this.act(this.me.tree);
    if (this.me.plan.length === 0) this.me.plan.push({ name: 'Wait' });
    this.me.vars = this.nextVars;
  }

  agentNamed(name: string): Agent | undefined {
    const away = ({ cell }: Agent): number => manhattan(cell, this.me.cell);
    if (name === 'Me') return this.me;
    if (name === 'NearestEnemyInAttackRange') return this.pick('NearestEnemy', this.inRange, away);
    if (name === 'RandEnemyInAttackRange') return this.pick(name, this.inRange, away);
    return this.pick(name, name.endsWith('Ally') ? this.allies : this.enemies, away);
  }

  private pick<T>(name: string, from: T[], away: (each: T) => number): T | undefined {
    const roll = fold(this.roll, purposeOf(name));
    if (name.startsWith('Rand')) return from[below(fold(roll, this.me.plan.length), from.length)];
    const best = (name.startsWith('Nearest') ? Math.min : Math.max)(...from.map(away));
    const tied = from.filter((each) => away(each) === best);
    return tied[below(roll, tied.length)];
  }

  private place(name: string): Cell | undefined {
    const { state, me } = this;
    const routes = (this.routes ??= routeLengths(state, me.cell, (cell) => me.memory.has(cell)));
    const fits = (cell: Cell): boolean => {
      if (name.endsWith('Exit')) return cell.symbol === 'X';
      if (name.endsWith('MediKit')) return me.memory.get(cell) === 'medikit';
      if (name.endsWith('AmmoBox')) return me.memory.get(cell) === 'ammoBox';
      if (name === 'NearestFreeBoundary' && this.visibleOn(cell)) return false;
      const isEdge = neighbours(state, cell).some((next) => !me.memory.has(next));
      return isEdge && isWalkable(cell) && cell !== me.cell;
    };
    const cells = state.cells.filter(
      (cell) => me.memory.has(cell) && routes.has(cell) && fits(cell),
    );
    return this.pick(name, cells, (cell) => routes.get(cell)!);
  }

  private visibleOn(cell: Cell): Agent | undefined {
    const agents = [this.me, ...this.allies, ...this.enemies];
    return agents.find((agent) => agent.cell === cell && this.visible.has(cell));
  }

  private position(node: Node): Cell | undefined {
    const { me, state } = this;
    const name = nameOf(node);
    if (name === 'AgentLocation') return this.agentNamed(nameOf(child(node, 0)))?.cell;
    if (name === 'AttackerLocation') return me.attacked.has(me) ? me.attacker : undefined;
    if (name === 'LastEnemyLocation') return me.lastEnemy;
    if (name !== 'Cell') return this.place(name);
    return this.ofNumbers(node, (x, y) => state.rows[Math.round(y)]?.[Math.round(x)]);
  }

  private ofNumbers<R>(node: Node, to: (a: number, b: number) => R): R | undefined {
    return lift(this.number(child(node, 0)), this.number(child(node, 1)), to);
  }

  private number(node: Node): number | undefined {
    if (node.kind === 'literal') return node.value;
    if (node.kind === 'reference') return this.me.vars.get(node.name);
    const name = nameOf(node);
    if (name === 'Turn') return this.state.turn;
    if (name === 'AttackRange') return this.state.settings.survivor.weapon.range;
    if (name === 'Health') return this.agentNamed(nameOf(child(node, 0)))?.life;
    if (name === 'Ammo') return this.ammo(child(node, 0));
    if (name === 'Distance') {
      return lift(this.position(child(node, 0)), this.position(child(node, 1)), manhattan);
    }
    if (name === 'AlliesInRangeFrom') {
      const count = (range: number, of: Cell): number =>
        this.allies.filter(({ cell }) => manhattan(cell, of) <= range).length;
      return lift(this.number(child(node, 0)), this.position(child(node, 1)), count);
    }
    const result = this.ofNumbers(node, (a, b) => (name === 'Add' ? a + b : a - b));
    return Number.isNaN(result) ? undefined : result;
  }

  private ammo(who: Node): number | undefined {
    const agent = this.agentNamed(nameOf(who));
    return agent?.kind === 'zombie' ? Infinity : agent?.ammo;
  }

  private condition(node: Node): boolean | undefined {
    if (node.kind === 'literal') return node.value === 1;
    const { me, state } = this;
    const name = nameOf(node);
    const isHurt = (agent: Agent): boolean => agent.life < state.settings[agent.kind].fullLife;
    switch (name) {
      case 'Not':
        return lift(this.condition(child(node, 0)), true, (holds) => !holds);
      case 'And':
      case 'Or': {
        const values = node.children.map((each) => this.condition(each));
        if (values.includes(name === 'Or')) return name === 'Or';
        return values.includes(undefined) ? undefined : name === 'And';
      }
      case 'Greater':
        return this.ofNumbers(node, (a, b) => a > b);
      case 'Equal':
        return this.ofNumbers(node, (a, b) => a === b);
      case 'Chance':
        return this.ofNumbers(node, (percent, salt) => {
          const purpose = fold(fold(CHANCE, salt), 0);
          return 100 * fractionOf(fold(this.roll, purpose)) < percent;
        });
      case 'EnemiesInSight':
        return this.enemies.length > 0;
      case 'EnemiesInAttackRange':
        return this.inRange.length > 0;
      case 'AlliesInSight':
        return this.allies.length > 0;
      case 'AmIHurt':
        return isHurt(me);
      case 'AmIBeingAttacked':
        return me.attacked.has(me);
      case 'HaveIAmmo':
        return me.ammo > 0;
      case 'HasAmmo':
        return lift(this.ammo(child(node, 0)), 0, (ammo, none) => ammo > none);
      case 'IsHurt':
      case 'IsBeingAttacked':
        return lift(this.position(child(node, 0)), name, (cell) => {
          const agent = this.visibleOn(cell);
          return !!agent && (name === 'IsHurt' ? isHurt(agent) : me.attacked.has(agent));
        });
      default:
        return this.place(`Nearest${name.replace('Known', '')}`) !== undefined;
    }
  }

  /** False if the action fails. */
  private act(node: Node): boolean {
    const { plan } = this.me;
    const name = nameOf(node);
    switch (name) {
      case 'off':
        return false;
      case 'Select':
        return node.children.some((each) => this.act(each));
      case 'When':
        return this.condition(child(node, 0)) === true && this.act(child(node, 1));
      case 'IfElse': {
        const holds = this.condition(child(node, 0));
        return holds !== undefined && this.act(child(node, holds ? 1 : 2));
      }
      case 'Do':
        for (const each of node.children) if (!this.act(each)) plan.push({ name: 'Wait' });
        return true;
      case 'Set': {
        const [target, value] = [child(node, 0), this.number(child(node, 1))];
        if (value === undefined || target.kind !== 'reference') return false;
        this.nextVars.set(target.name, value);
        return true;
      }
      case 'ShareMap': {
        const ally = this.agentNamed(nameOf(child(node, 0)));
        if (ally?.kind !== 'survivor' || ally === this.me) return false;
        plan.push({ name, ally });
        return true;
      }
      default: {
        const cell = node.children[0] && this.position(node.children[0]);
        if (node.children[0] && !cell) return false;
        plan.push({ name, cell });
        return true;
      }
    }
  }
}
