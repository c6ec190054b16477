import { z } from 'zod';

import { InputError } from '../errors';
import { JsonFile } from '../json-file';
import type { SourceFile } from '../language/syntax/diagnostics';
import { counted, grouped, listed, shortened } from '../wording';
import { ANSWERS, type Ballot, BALLOT_FORMAT, BALLOT_VERSION, LONGEST_JUDGE } from './ballot';
import { STUDY_LIMITS } from './study';

const text = (most: number): z.ZodString =>
  z.string('should be text').max(most, `should have at most ${most} characters`);

const Fields = z.object({
  study: text(100),
  title: text(STUDY_LIMITS.titleLength),
  id: text(100).min(1, 'should not be empty'),
  judge: text(LONGEST_JUDGE).default(''),
  savedAt: z.iso.datetime({ offset: true, error: 'should be a time such as 2026-01-31T12:00:00Z' }),
  votes: z.array(
    z.enum(ANSWERS, `should be ${listed(ANSWERS, 'or')}`).nullable(),
    'should be a list',
  ),
});

/** Reads a complete ballot of one study, or says why the file is not one. */
export function readBallot(
  source: SourceFile,
  study: { readonly key: string; readonly title: string; readonly clips: number },
): Ballot {
  const { file } = source;
  if (source.text.length > STUDY_LIMITS.ballotBytes) {
    throw new InputError(
      `${file} is no ballot: it is past the limit of ${grouped(STUDY_LIMITS.ballotBytes)} bytes.`,
    );
  }
  const json = new JsonFile(source);
  const { format, version } = json.value;
  if (format !== BALLOT_FORMAT) throw new InputError(`${file} is not a ballot saved by a judge.`);
  if (version !== BALLOT_VERSION) {
    throw new InputError(`${file} is a ballot of a version that this Espalier cannot read.`);
  }
  const data = json.readFields(Fields);
  if (data.study !== study.key) {
    const other = data.title === study.title ? 'another study that is also called' : 'the study';
    throw new InputError(
      `${file} is a ballot of ${other} "${shortened(data.title, 60)}", ` +
        `so it does not count in ${data.title === study.title ? 'this one' : `"${shortened(study.title, 60)}"`}.`,
    );
  }
  const votes = data.votes.filter((vote) => vote !== null);
  if (votes.length !== study.clips || data.votes.length !== study.clips) {
    throw new InputError(
      `${file} has ${counted(votes.length, 'vote')} for ${counted(study.clips, 'clip')}. ` +
        'Only complete ballots count.',
    );
  }
  return { format, version, ...data, votes };
}
