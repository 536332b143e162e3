/** A proxy is waiting for a name and password. */
export interface ProxyQuestion {
  id: string;
  address: string;
  /** The name in the login that it has just refused, if there was one. */
  refusedName?: string;
}
