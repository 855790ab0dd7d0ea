print("it is off")
