// Apart from the contract, so that the preload script does not have to bundle its schemas.
export const REQUEST_CHANNEL = 'trefoil:request';
export const EVENT_CHANNEL = 'trefoil:event';
