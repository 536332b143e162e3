export const workbookRequests = {};
