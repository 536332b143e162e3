export const documentRequests = {};
