properties = {target = {type = "entity"}}
