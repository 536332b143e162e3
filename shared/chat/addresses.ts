/** An e-mail address or a web host in a call's arguments, which the person did not give. */
export interface Stranger {
  kind: 'address' | 'host';
  /** In lower case, and decoded. */
  text: string;
  /** The top-level argument that holds it. */
  argument: string;
  /** Where the chat first had it, such as "a result of List tickets". Absent if it was nowhere. */
  source?: { entryId: number; callId?: string; name: string };
}
