inspect(order(standard, [parcel(heavy, unsealed, tube), parcel(heavy, sealed, tube), parcel(heavy, sealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, bag), parcel(heavy, unsealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, box), parcel(heavy, sealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, tube), parcel(heavy, unsealed, box), parcel(light, unsealed, bag)])).
inspect(order(standard, [parcel(medium, sealed, bag), parcel(medium, sealed, tube), parcel(heavy, unsealed, box), parcel(medium, sealed, box)])).
inspect(order(express, [parcel(heavy, sealed, box), parcel(light, sealed, tube), parcel(heavy, unsealed, bag)])).
inspect(order(express, [parcel(light, unsealed, tube), parcel(heavy, unsealed, tube), parcel(heavy, unsealed, bag), parcel(light, unsealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, tube), parcel(medium, sealed, box), parcel(medium, unsealed, box), parcel(heavy, unsealed, box)])).
inspect(order(standard, [parcel(heavy, unsealed, box), parcel(light, sealed, box)])).
inspect(order(express, [parcel(heavy, unsealed, bag), parcel(light, sealed, box), parcel(light, sealed, bag), parcel(heavy, sealed, box)])).
inspect(order(standard, [parcel(heavy, sealed, tube), parcel(heavy, unsealed, box), parcel(light, unsealed, tube), parcel(heavy, unsealed, box)])).
inspect(order(express, [parcel(heavy, unsealed, bag), parcel(heavy, sealed, bag), parcel(heavy, unsealed, bag)])).
inspect(order(express, [parcel(light, unsealed, tube), parcel(medium, unsealed, bag), parcel(heavy, unsealed, box)])).
inspect(order(express, [parcel(light, sealed, box), parcel(heavy, unsealed, box), parcel(heavy, sealed, tube), parcel(light, unsealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, box), parcel(heavy, sealed, box), parcel(medium, unsealed, box), parcel(medium, unsealed, bag)])).
inspect(order(standard, [parcel(medium, unsealed, box), parcel(heavy, unsealed, bag), parcel(heavy, sealed, tube), parcel(light, sealed, box)])).
inspect(order(standard, [parcel(light, unsealed, tube), parcel(heavy, sealed, bag), parcel(heavy, unsealed, tube), parcel(heavy, sealed, bag)])).
inspect(order(express, [parcel(light, unsealed, tube), parcel(heavy, unsealed, box), parcel(heavy, unsealed, tube)])).
inspect(order(standard, [parcel(medium, sealed, bag), parcel(heavy, unsealed, bag)])).
inspect(order(express, [parcel(heavy, unsealed, box), parcel(light, sealed, box), parcel(light, sealed, box)])).
inspect(order(express, [parcel(heavy, unsealed, tube), parcel(heavy, unsealed, bag)])).
inspect(order(standard, [parcel(medium, unsealed, bag), parcel(heavy, unsealed, box)])).
inspect(order(standard, [parcel(heavy, sealed, box), parcel(heavy, unsealed, box), parcel(light, sealed, bag), parcel(medium, unsealed, bag)])).
inspect(order(express, [parcel(heavy, unsealed, box), parcel(light, unsealed, box), parcel(medium, unsealed, tube)])).
inspect(order(express, [parcel(heavy, unsealed, bag), parcel(heavy, sealed, bag)])).
inspect(order(express, [parcel(heavy, unsealed, box), parcel(light, unsealed, bag), parcel(light, sealed, tube), parcel(light, sealed, tube)])).
inspect(order(express, [parcel(heavy, unsealed, box), parcel(medium, unsealed, box), parcel(medium, unsealed, bag)])).
inspect(order(express, [parcel(heavy, unsealed, tube), parcel(light, unsealed, tube)])).
inspect(order(express, [parcel(light, unsealed, bag), parcel(light, sealed, tube), parcel(heavy, unsealed, box), parcel(medium, sealed, bag)])).
inspect(order(standard, [parcel(heavy, unsealed, bag), parcel(heavy, sealed, box), parcel(medium, unsealed, box), parcel(light, sealed, box)])).
inspect(order(standard, [parcel(heavy, sealed, tube), parcel(heavy, unsealed, bag)])).
inspect(order(express, [parcel(light, unsealed, tube), parcel(light, unsealed, bag), parcel(heavy, unsealed, bag), parcel(medium, sealed, box)])).
