export const changeRequests = {};
