apiVersion: mcp.io/v1alpha1
kind: Agent
metadata:
  name: data-summarizer
  id: summarizer-example
  version: 1.0.0
  description: Says what is in a table of data.
spec:
  capabilities:
    - name: summarize-csv
      description: Counts the rows of a CSV file, and gives the range and mean of each numeric column.
      path: /summarize
      idempotent: true
      inputSchema:
        type: object
        required: [csv_url]
        properties:
          csv_url: { type: string, format: uri }
      outputSchema:
        type: object
        required: [summary, row_count]
        properties:
          summary: { type: string }
          row_count: { type: integer }
  endpoints:
    - protocol: http
      url: http://127.0.0.1:8081
      healthCheck: /health
  discovery:
    heartbeatInterval: 5
