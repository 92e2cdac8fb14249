import type { Kysely } from 'kysely';
import { primary, required } from './columns.ts';

export async function createSecretsTable({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('secrets')
    .addColumn('name', 'text', primary)
    .addColumn('value', 'text', required)
    .execute();
}
