import { initial } from './001-initial';

/** A database's version is the number of these that it has been through. Append only: never edit a released one. */
export const MIGRATIONS: readonly string[] = [initial];
