export type Arithmetic = '+' | '-' | '*' | '/';
export type BinaryOperator = Arithmetic | '..' | '&' | '|' | '^' | '&&' | '||';
export type Comparison = '==' | '!=' | '<' | '>' | '<=' | '>=';
export type Assignment = ':=' | '=' | `${Arithmetic}=`;

/** A blackboard key where a script mentions it. */
export interface Mention {
  readonly name: string;
  /** Its offset in the script. */
  readonly at: number;
  readonly reads: boolean;
  readonly writes: boolean;
}

/** Whole numbers are `bigint`s, since the language tells them from those with a point. */
export type Expression =
  | { readonly kind: 'constant'; readonly value: bigint | number | string }
  | { readonly kind: 'key'; readonly name: string }
  | { readonly kind: 'unary'; readonly operator: '-' | '~' | '!'; readonly operand: Expression }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  /** Such as `0 < x <= 3`. */
  | {
      readonly kind: 'chain';
      readonly first: Expression;
      readonly links: readonly (readonly [Comparison, Expression])[];
    }
  | {
      readonly kind: 'choice';
      readonly test: Expression;
      readonly yes: Expression;
      readonly no: Expression;
    }
  | {
      readonly kind: 'assignment';
      readonly operator: Assignment;
      readonly name: string;
      readonly value: Expression;
    };

/** A script in BehaviorTree.CPP's language. Its value is that of its last statement. */
export interface Script {
  readonly statements: readonly Expression[];
  readonly mentions: readonly Mention[];
}
