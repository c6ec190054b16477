import { Connection } from './connection';
import { Generations } from './generations';
import { Individuals } from './individuals';
import { Lifecycle } from './lifecycle';
import { Runs } from './runs';
import { Workspace } from './workspace';

/** One archive file. Nothing touches the disk until the first query. */
export class Archive {
  readonly runs: Runs;
  readonly lifecycle: Lifecycle;
  readonly generations: Generations;
  readonly individuals: Individuals;
  readonly workspace: Workspace;
  private readonly connection: Connection;

  constructor(readonly path: string) {
    this.connection = new Connection(path);
    this.individuals = new Individuals(this.connection);
    this.runs = new Runs(this.connection, this.individuals);
    this.lifecycle = new Lifecycle(this.connection, this.runs);
    this.generations = new Generations(this.connection);
    this.workspace = new Workspace(this.connection);
  }

  close(): void {
    this.connection.close();
  }
}
