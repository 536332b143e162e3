export const previewRequests = {};
