/** What `--format` takes for a tree. They stand apart, so that listing them loads no writer. */
export const EXPORT_FORMATS = ['json', 'btcpp', 'ts', 'cs', 'runtime', 'dot', 'svg'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** What XML can be imported as. */
export const TREE_KINDS = ['action', 'task'] as const;

export type TreeKind = (typeof TREE_KINDS)[number];

export const RUNTIME_FORMAT = { format: 'espalier-runtime', version: 1 } as const;

export const RUN_FORMAT = { format: 'espalier-run', version: 1 } as const;

/** Stands for the preset of a run that ECJ made. No search of ours can go on with one. */
export const ECJ_PRESET = 'ecj';
