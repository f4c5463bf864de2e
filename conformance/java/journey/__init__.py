"""The move of a Java application, step by step."""
