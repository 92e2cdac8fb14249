import type { ColumnDefinitionBuilder } from 'kysely';
import type { Engine } from '../tables.ts';

/** The type of a primary key that the database counts up. */
export const counter = (engine: Engine): 'integer' | 'bigserial' =>
  engine === 'sqlite' ? 'integer' : 'bigserial';
export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull();
export const primary = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().primaryKey();
