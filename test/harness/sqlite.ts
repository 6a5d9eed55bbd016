import { run } from './loopback';

// Node 20 has no SQLite, and PHP is there anyway.
const SELECT = `echo json_encode((new PDO("sqlite:$argv[1]"))->query($argv[2])->fetchAll(PDO::FETCH_COLUMN));`;

/** The first column of each row. */
export const selectFrom = async (file: string, query: string): Promise<string[]> =>
  JSON.parse((await run('php', ['-r', SELECT, file, query])).stdout);
