apiVersion: mcp.io/v1alpha1
kind: Agent
metadata:
  name: task-fetcher
  id: fetcher-example
  version: 1.0.0
  description: Takes a task and has other agents do its parts.
spec:
  capabilities:
    - name: fetch-and-process
      description: Finds an agent that can do the task, and returns its result.
      path: /process
      inputSchema:
        type: object
        required: [task_type]
        properties:
          task_type: { enum: [summarize_csv] }
      outputSchema:
        type: object
        required: [result]
        properties:
          result: { type: object }
  endpoints:
    - protocol: http
      url: http://127.0.0.1:8082
      healthCheck: /health
  discovery:
    heartbeatInterval: 5
