import { Connection, type ConnectionOptions } from './connection';
import { Curation } from './curation';
import { Experiments } from './experiments';
import { Games } from './games';
import { Generations } from './generations';
import { Individuals } from './individuals';
import { Lifecycle } from './lifecycle';
import { Lineages } from './lineages';
import { Populations } from './populations';
import { Runs } from './runs';
import { Library } from './stars';
import { Studies } from './studies';
import { RunExporter } from './transfer/exporter';
import { RunImporter } from './transfer/importer';
import { Workspace } from './workspace';

/** One archive file. Nothing touches the disk until the first query. */
export class Archive {
  readonly runs: Runs;
  readonly lifecycle: Lifecycle;
  readonly experiments: Experiments;
  readonly generations: Generations;
  readonly individuals: Individuals;
  readonly populations: Populations;
  readonly lineages: Lineages;
  readonly curation: Curation;
  readonly importer: RunImporter;
  readonly exporter: RunExporter;
  readonly library: Library;
  readonly games: Games;
  readonly studies: Studies;
  readonly workspace: Workspace;
  readonly connection: Connection;

  constructor(
    readonly path: string,
    options?: ConnectionOptions,
  ) {
    this.connection = new Connection(path, options);
    this.individuals = new Individuals(this.connection);
    this.runs = new Runs(this.connection, this.individuals);
    this.lifecycle = new Lifecycle(this.connection, this.runs);
    this.experiments = new Experiments(this.connection, this.runs);
    this.generations = new Generations(this.connection);
    this.populations = new Populations(this.connection, this.individuals);
    this.lineages = new Lineages(this.connection);
    this.curation = new Curation(this.connection, this.runs);
    this.importer = new RunImporter(this.connection, this.lifecycle, this.generations);
    this.exporter = new RunExporter(this.connection, this.runs, this.generations);
    this.library = new Library(this.connection, this.runs, this.individuals);
    this.games = new Games(this.connection);
    this.studies = new Studies(this.connection);
    this.workspace = new Workspace(this.connection);
  }

  close(): void {
    this.importer.abandon();
    this.connection.close();
  }
}
