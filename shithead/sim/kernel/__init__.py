"""All compiled code. Rules and strategies reach it as the records of `layout`, so they compile nothing."""
