use std::cmp::Ordering;

use lastcookie::expr::ParseError;
use lastcookie::games::Side;
use lastcookie::partizan::{Class, Value};
use lastcookie::{Budget, Limit, Number, limits};

use crate::data;

fn promised() {
    let _ = |it: Class| match it {
        Class::Left | Class::Right | Class::Next | Class::Previous => it.to_string(),
    };
    data::<Class>();
    let _: fn(&str, &Budget) -> Result<Value, ParseError> = Value::parse;
    let _: fn(&[Value], &[Value], &Budget) -> Result<Value, Limit> = Value::new;
    let _: fn(&Value, Side) -> Result<Vec<Value>, Limit> = Value::options;
    let _: fn(&Value) -> Class = Value::class;
    let _: fn(&Value) -> Number = Value::birthday;
    let _: fn(&Value) -> bool = Value::is_number;
    let _: fn(&Value, Side) -> Value = Value::stop;
    let _: [fn(&Value) -> Value; 3] = [Value::mean, Value::temperature, Value::negative];
    let _: [fn(&Value, &Value, &Budget) -> Result<Value, Limit>; 2] = [Value::plus, Value::ordinal];
    let _: [fn(&Value, &Value, &Budget) -> Result<Option<Value>, Limit>; 2] =
        [Value::times, Value::cool];
    let _: fn(&Value, &Budget) -> Result<Value, Limit> = Value::reduced;
    let _: fn(&Value, &Budget) -> Result<Option<Value>, Limit> = Value::atomic_weight;
    let _: fn(&Value, &Value, &Budget) -> Result<Option<Ordering>, Limit> = Value::compare;
    let _: [fn(&Value) -> String; 2] = [Value::latex, Value::to_string];
    data::<Value>();
    let _: [usize; 2] = [limits::MAX_FORM_DEPTH, limits::MAX_FORM_BYTES];
}
