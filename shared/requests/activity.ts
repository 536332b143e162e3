export const activityRequests = {};
