-- A scene at ten times its size takes longer to build than a game's callback may.
return { script_time_limit = 600 }
