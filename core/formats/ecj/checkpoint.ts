import { InputError } from '../../errors';

/** ECJ's checkpoints are Java's object streams, which it gzips. */
export function refuseCheckpoint(file: string, [first, second]: Iterable<number>): void {
  const isJava = first === 0xac && second === 0xed;
  if (!isJava && !(first === 0x1f && second === 0x8b)) return;
  throw new InputError(
    `${file} is ${isJava ? '' : 'gzipped, as is '}an ECJ checkpoint, which holds Java objects and not trees. ` +
      `Import the run's out.stat or a population file${isJava ? '' : ', uncompressed'}.`,
  );
}
