import { STATUS } from '#core/monitor/transitions';

/** As a program describes its tree, with a copy of `Air` for each use. */
export const COOK = `<root BTCPP_format="4">
    <BehaviorTree ID="Cook" _fullpath="">
        <Fallback name="Fallback" _uid="1">
            <SubTree ID="Air" _fullpath="Air::2" _uid="2"/>
            <Rinse name="Rinse" _uid="6"/>
            <SubTree ID="Air" _fullpath="Air::7" _uid="7"/>
            <Stir name="Stir" _uid="11" minutes="12"/>
        </Fallback>
    </BehaviorTree>
    <BehaviorTree ID="Air" _fullpath="Air::2">
        <Sequence name="Sequence" _uid="3">
            <SmokeSeen name="SmokeSeen" _uid="4"/>
            <OpenWindow name="OpenWindow" _uid="5"/>
        </Sequence>
    </BehaviorTree>
    <BehaviorTree ID="Air" _fullpath="Air::7">
        <Sequence name="Sequence" _uid="8">
            <SmokeSeen name="SmokeSeen" _uid="9"/>
            <OpenWindow name="OpenWindow" _uid="10"/>
        </Sequence>
    </BehaviorTree>
</root>
`;

/** The same tree, as its author wrote it. */
export const WRITTEN_COOK = `<root BTCPP_format="4" main_tree_to_execute="Cook">
  <BehaviorTree ID="Air">
    <Sequence>
      <Condition ID="SmokeSeen"/>
      <OpenWindow/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Cook">
    <Fallback>
      <SubTree ID="Air"/>
      <Rinse _skipIf="dry"/>
      <SubTree ID="Air"/>
      <Stir minutes="12"/>
    </Fallback>
  </BehaviorTree>
</root>
`;

/** A tick of that tree, which finds smoke only at the second look and starts to open a window. */
export const SMOKE_AT_SECOND_LOOK = '1R 2R 3R 4F 4I 3F 3I 2F 6F 7R 8R 9S 10R';
/** The tick that ends it. */
export const WINDOW_OPEN = '10S 9I 10I 8S 8I 7S 2I 6I 7I 1S 1I';

export type Transition = readonly [microseconds: number, uid: number, status: number];

const LETTERS = { I: STATUS.idle, R: STATUS.running, S: STATUS.success, F: STATUS.failure };

/** Reads words such as `10R`, which is node 10 starting to run. They come a microsecond apart. */
export function transitionsOf(words: string, from = 0): Transition[] {
  return words
    .split(' ')
    .map((word, at) => [from + at, parseInt(word), LETTERS[word.at(-1) as keyof typeof LETTERS]]);
}

export function packed(transitions: readonly Transition[]): Buffer {
  const bytes = Buffer.alloc(9 * transitions.length);
  for (const [at, [time, uid, status]] of transitions.entries()) {
    bytes.writeIntLE(time, 9 * at, 6);
    bytes.writeUInt16LE(uid, 9 * at + 6);
    bytes.writeUInt8(status, 9 * at + 8);
  }
  return bytes;
}

/** A `.btlog` that starts at noon on the first day of 2026. */
export function logOf(xml: string, transitions: readonly Transition[]): Buffer {
  const [length, start] = [Buffer.alloc(4), Buffer.alloc(8)];
  length.writeUInt32LE(Buffer.byteLength(xml));
  start.writeBigUInt64LE(BigInt(Date.UTC(2026, 0, 1, 12)) * 1000n);
  const signature = Buffer.from('BTCPP4-FileLogger2\x01');
  return Buffer.concat([signature, length, Buffer.from(xml), start, packed(transitions)]);
}
