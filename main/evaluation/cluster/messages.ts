import { z } from 'zod';

import { required } from '#core/errors';
import { LIMITS } from '#core/limits';
import { shortened } from '#core/wording';
import type { EpisodeTable } from '#core/worlds/world';

import type { Job } from '../batches';

/** Rises whenever a job or an answer changes its shape or its meaning. */
export const JOB_FORMAT = 2;

/** The start of every key and channel. */
export const PREFIX = 'espalier';

export function answersChannel(coordinator: string): string {
  return `${PREFIX}:answers:${coordinator}`;
}

/** Another machine's words end up in terminals, which would obey its control characters. */
function words(longest: number): z.ZodType<string> {
  return z.string().transform((text) => shortened(text.replaceAll(/\p{Cc}+/gu, ' '), longest));
}

const Rules = z.object({ world: words(40), version: z.number(), digest: z.string() });

/** What a process says of itself. Every version must read every other's, so this can only grow. */
const Member = z.object({
  name: words(80),
  release: words(40),
  format: z.number(),
  rules: z.array(Rules),
  threads: z.int().min(0).max(4096),
});

export type Rules = z.infer<typeof Rules>;
export type Member = z.infer<typeof Member>;

/** Numbers travel as their bytes, so that not one bit of a score depends on where it was played. */
function packed(arrays: readonly ArrayBufferView[]): string {
  const bytes = arrays.map((each) => new Uint8Array(each.buffer, each.byteOffset, each.byteLength));
  return Buffer.concat(bytes).toString('base64');
}

function bytesOf(width: number): z.ZodType<ArrayBuffer> {
  return z
    .string()
    .transform((text) => new Uint8Array(Buffer.from(text, 'base64')).buffer)
    .refine(({ byteLength }) => byteLength > 0 && byteLength % width === 0);
}

const JobMessage = z.object({
  world: z.string(),
  scenario: z.string(),
  parts: z
    .array(
      z.object({
        program: z.string(),
        seeds: bytesOf(4).transform((bytes) => new Uint32Array(bytes)),
      }),
    )
    .min(1),
});

/** All the tables of a job, end to end. */
const Tables = z.object({
  agents: z.array(z.int().min(1).max(LIMITS.team)),
  turns: bytesOf(4).transform((bytes) => new Int32Array(bytes)),
  values: bytesOf(8).transform((bytes) => new Float64Array(bytes)),
  faults: z.array(words(1000).nullable()),
});

const Answer = z.object({
  job: z.string(),
  worker: words(80),
  error: words(1000).optional(),
  tables: z.unknown().optional(),
});

export type Answer = z.infer<typeof Answer>;

function parsed<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export const readMember = (json: string): Member | undefined => parsed(Member, json);
export const readAnswer = (json: string): Answer | undefined => parsed(Answer, json);

export function writeJob({ world, scenario, parts }: Job): unknown {
  return {
    world,
    scenario,
    parts: parts.map(({ program, seeds }) => ({ program, seeds: packed([seeds]) })),
  };
}

export function readJob(data: unknown): Job | undefined {
  return JobMessage.safeParse(data).data;
}

export function writeTables(tables: readonly EpisodeTable[]): unknown {
  return {
    agents: tables.map(({ agents }) => agents),
    turns: packed(tables.map(({ turns }) => turns)),
    values: packed(tables.map(({ values }) => values)),
    faults: tables.map(({ fault }) => fault ?? null),
  };
}

/** A table for each part of the job, or none unless the data is exactly that. */
export function readTables(data: unknown, job: Job, measures: number): EpisodeTable[] | undefined {
  const all = Tables.safeParse(data).data;
  if (all?.agents.length !== job.parts.length) return undefined;
  let [turnsRead, valuesRead] = [0, 0];
  const tables = job.parts.map(({ seeds: { length: episodes } }, part) => {
    const [agents, fault] = [required(all.agents[part]), all.faults[part]];
    return {
      agents,
      turns: all.turns.slice(turnsRead, (turnsRead += episodes)),
      values: all.values.slice(valuesRead, (valuesRead += episodes * agents * measures)),
      ...(fault && { fault }),
    };
  });
  const isSound =
    turnsRead === all.turns.length &&
    valuesRead === all.values.length &&
    all.turns.every((turns) => turns >= 0) &&
    !all.values.some(Number.isNaN);
  return isSound ? tables : undefined;
}

/** How a cluster stands, for whoever follows a run. It holds no password. */
export interface ClusterStatus {
  readonly address: string;
  /** Those that serve this run, and their threads in all. */
  readonly workers: number;
  readonly threads: number;
  /** A sentence on each worker that is there and cannot serve it. */
  readonly refusals: readonly string[];
  /** Why nothing is being played, if that is so. */
  readonly trouble: string | null;
}
